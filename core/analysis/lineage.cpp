#include "core/analysis/lineage.h"

#include "core/analysis/flow_graph.h"
#include "core/recording/access.h"
#include "core/recording/completeness.h"

#include <algorithm>

namespace lanescope {
namespace {

template <class Element>
void sortAndDropRepeats(std::vector<Element>& elements) {
    std::sort(elements.begin(), elements.end());
    elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
}

/// Whether a group that is not traced could read the cell from its pass on.
bool mayBeReadUnseen(const FlowGraph& graph, BufferCell cell) {
    for (PassIndex pass = cell.before; pass < graph.recording().passes.endKey(); ++pass) {
        if (!isWhollyTraced(graph.recording(), pass) && objectOf(graph.bindingsOf(pass), cell.buffer)) {
            return true;
        }
    }
    return false;
}

} // namespace

Flow flowBehind(const FlowGraph& graph, const Origins& start) {
    Flow flow{graph.ancestorsOf(start.events), start.uploaded, start.untraced};
    for (const EventPlace place : flow.events) {
        const Origins origins = graph.originsOf(place);
        flow.cells.insert(flow.cells.end(), origins.uploaded.begin(), origins.uploaded.end());
        flow.incomplete |= origins.untraced;
    }
    sortAndDropRepeats(flow.events);
    sortAndDropRepeats(flow.cells);
    return flow;
}

Flow flowAhead(const FlowGraph& graph, std::vector<EventPlace> start) {
    Flow flow{graph.descendantsOf(std::move(start))};
    for (const EventPlace place : flow.events) {
        if (!writesMemory(graph.siteAt(place))) {
            continue;
        }
        const bool seenInPass = graph.recording().passes[place.pass].groupsCommunicate;
        for (const BufferCell& cell : graph.cellsOf(place)) {
            flow.incomplete |=
                mayBeReadUnseen(graph, {cell.buffer, cell.index, PassIndex(place.pass.value + (seenInPass ? 0 : 1))});
            const BufferCell atEnd{cell.buffer, cell.index, graph.recording().passes.endKey()};
            const std::vector<EventPlace> writers = graph.originsOf(atEnd).events;
            if (std::find(writers.begin(), writers.end(), place) != writers.end()) {
                flow.cells.push_back(atEnd);
            }
        }
    }
    sortAndDropRepeats(flow.cells);
    return flow;
}

Lineage::Lineage(const Recording& recording) : m_graph(std::make_shared<FlowGraph>(recording)) {}

std::optional<EventPlace> Lineage::writerOf(BufferCell cell) const {
    const std::vector<EventPlace> writers = m_graph->originsOf(cell).events;
    if (writers.empty()) {
        return std::nullopt;
    }
    return *std::max_element(writers.begin(), writers.end());
}

Flow Lineage::backward(EventPlace event) const {
    return flowBehind(*m_graph, {.events = {event}});
}

Flow Lineage::backward(BufferCell cell) const {
    return flowBehind(*m_graph, m_graph->originsOf(cell));
}

Flow Lineage::forward(EventPlace event) const {
    return flowAhead(*m_graph, {event});
}

Flow Lineage::forward(BufferCell cell) const {
    Flow flow = flowAhead(*m_graph, m_graph->readersOf(cell));
    flow.incomplete |= mayBeReadUnseen(*m_graph, cell);
    return flow;
}

} // namespace lanescope
