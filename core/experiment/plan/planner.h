#pragma once

#include "core/experiment/plan/buffers.h"
#include "core/experiment/plan/launch.h"
#include "core/experiment/plan/rehearsal.h"

namespace lanescope::spec {

/// Follows a definition's steps, adding their buffers and launches to a plan.
class Planner {
public:
    Planner(Context context, PlanDraft& draft, PlanRunner runner = {})
        : m_context(std::move(context)), m_draft(draft), m_rehearsal(draft, std::move(runner)) {}

    void add(DraftBuffer drafted, Names& names);
    void declare(const std::vector<Storage>& buffers, Names& names);
    void run(const std::vector<Step>& steps, Names& names);
    /// Call it after the last step.
    [[nodiscard]] std::optional<ResultPlace> place(const Result& result, const Names& names) const;

private:
    bool applies(const Step& step, const Text& condition, const Names& names);
    void repeat(const Step& step, Names& names);
    void perform(const Step& step, Names& names);
    void launch(const Step& step, Names& names);
    void declareVariables(const KernelSignature& kernel, const Step& step, Names& names);
    void setUp(const Step& step, Pass pass);
    void read(const Binding& binding, Names& names);
    void call(const Step& step, const Names& names);

    Context m_context;
    PlanDraft& m_draft;
    Rehearsal m_rehearsal;
    std::map<std::string, std::size_t> m_nameUses;
    /// The buffers that were made for CUDA's `__device__` and `__constant__` variables, by their symbols.
    std::map<std::string, BufferIndex> m_variables;
    std::size_t m_stepsTaken = 0;
    std::size_t m_stepsSkipped = 0;
    std::size_t m_depth = 0;
};

} // namespace lanescope::spec
