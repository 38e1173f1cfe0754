#pragma once

#include "core/experiment/buffers.h"
#include "core/experiment/launch.h"

namespace lanescope::spec {

/// Follows a definition's steps, adding their buffers and launches to a plan.
class Planner {
public:
    /// Throws DeviceError as soon as the buffers need more than `memoryBytes` together.
    Planner(Context context, Plan& plan, std::uint64_t memoryBytes);

    void add(Buffer buffer, Names& names);
    void declare(const std::vector<Storage>& buffers, Names& names);
    void run(const std::vector<Step>& steps, Names& names);
    /// Call it after the last step.
    [[nodiscard]] std::optional<ResultPlace> place(const Result& result, const Names& names) const;

private:
    void repeat(const Step& step, Names& names);
    void perform(const Step& step, Names& names);
    void launch(const Step& step, Names& names);
    void call(const Step& step, const Names& names);

    Context m_context;
    Plan& m_plan;
    std::uint64_t m_memoryBytes;
    std::uint64_t m_usedBytes = 0;
    std::map<std::string, std::size_t> m_nameUses;
    std::size_t m_stepsTaken = 0;
    std::size_t m_depth = 0;
};

/// Everything but Plan::source. The values that the experiment starts with become Plan::words.
Plan planDefinition(const Context& context, const Settings& settings, const DeviceInfo& device);

} // namespace lanescope::spec
