#pragma once

#include "core/experiment/experiment.h"
#include "core/experiment/plan/plan_draft.h"

namespace lanescope::spec {

/// Runs passes while they are being planned, where the rest of the plan depends on what they leave in the buffers.
class Rehearsal {
public:
    Rehearsal(PlanDraft& draft, PlanRunner runner) : m_draft(draft), m_runner(std::move(runner)) {}

    /// Runs a launch that is no part of the plan. The buffers that it takes then start with what it left in them.
    /// Returns what is wrong with it, or nothing.
    std::string setUp(Pass pass);
    /// As the passes so far leave it.
    Array contentsOf(BufferIndex buffer);
    /// A pass overran or hung, so that what it left says nothing about how to go on.
    [[nodiscard]] bool hasFailed() const { return m_hasFailed; }

private:
    [[nodiscard]] Plan planWithoutPasses() const;
    [[nodiscard]] PlanOutcome run(const Plan& plan) const;

    PlanDraft& m_draft;
    PlanRunner m_runner;
    /// The first pass that has not run, and the buffers before it. Those that were declared later are missing.
    PassIndex m_next;
    Table<BufferIndex, Array> m_contents;
    bool m_hasFailed = false;
};

} // namespace lanescope::spec
