#pragma once

#include "core/analysis/flow_graph.h"

namespace lanescope {

/// How the elements of an input buffer bear on some outputs.
class Contributions {
public:
    Contributions(const FlowGraph& graph, BufferIndex input, const Origins& outputs);

    /// How often an input is combined into the outputs: 0, 1, or 2 for more.
    [[nodiscard]] unsigned timesOf(std::size_t input) const { return m_times[input]; }
    /// Whether it is combined into them, or was at least compared with something that is.
    [[nodiscard]] bool isConsidered(std::size_t input) const { return m_considered[input]; }
    /// Links do not tell a vector's lanes apart, nor adding from taking away or choosing. Without those, they are.
    [[nodiscard]] bool countsAreExact() const { return m_exact; }

    /// The events behind the outputs, each after its sources.
    [[nodiscard]] const std::vector<EventPlace>& ancestors() const { return m_ancestors; }
    /// The first event whose value holds an input twice.
    [[nodiscard]] std::optional<EventPlace> whereDoubled(std::size_t input) const;

private:
    void count(const Origins& outputs);
    void consider(std::vector<EventPlace> events);
    [[nodiscard]] bool isCopyOfConsidered(EventPlace place) const;
    void considerComparisons();

    const FlowGraph& m_graph;
    BufferIndex m_input;
    std::vector<EventPlace> m_ancestors;
    std::vector<std::uint8_t> m_times;
    std::vector<bool> m_considered;
    std::vector<bool> m_consideredEvents;
    bool m_exact = true;
};

} // namespace lanescope
