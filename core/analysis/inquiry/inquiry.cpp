#include "core/analysis/inquiry/inquiry.h"

#include "core/analysis/flow_graph.h"
#include "core/recording/access.h"

#include <algorithm>

namespace lanescope {
namespace {

void addLastOfEachStep(PassIndex pass, std::span<const CellWrite> writes, std::vector<EventPlace>& places) {
    for (std::size_t write = 0; write < writes.size(); ++write) {
        if (write + 1 == writes.size() || writes[write + 1].step != writes[write].step) {
            places.push_back({pass, writes[write].event});
        }
    }
}

std::vector<EventPlace> writesToCell(const Recording& recording, BufferCell cell) {
    std::vector<EventPlace> places;
    const std::uint64_t offset = cell.index * sizeOf(recording.plan.buffers[cell.buffer].type);
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        const Memory memory(recording, pass);
        if (const std::optional<ObjectId> object = objectOf(memory.bindings(), cell.buffer)) {
            addLastOfEachStep(pass, memory.writesTo({*object, offset}), places);
        }
    }
    return places;
}

std::vector<EventPlace> writesToCellOf(const Recording& recording, EventPlace place) {
    const Event& event = eventAt(recording, place);
    const SiteKind kind = siteAt(recording, place).kind;
    std::vector<EventPlace> places;
    if (event.fault != Fault::None || !(isAccess(kind) || kind == SiteKind::Assign)) {
        return places;
    }
    if (const std::vector<BufferCell> cells = FlowGraph(recording).cellsOf(place); !cells.empty()) {
        return writesToCell(recording, cells.front());
    }
    const Address address{event.object, static_cast<std::uint64_t>(event.offset), event.group, event.item};
    addLastOfEachStep(place.pass, Memory(recording, place.pass).writesTo(address), places);
    return places;
}

Flow eventsOfItem(const Recording& recording, const WorkItem& item) {
    Flow flow;
    const auto& events = recording.passes[item.pass].trace->events;
    for (EventIndex index; index < events.endKey(); ++index) {
        if (events[index].group == item.group && events[index].item == item.item) {
            flow.events.push_back({item.pass, index});
        }
    }
    return flow;
}

} // namespace

Inquiry::Inquiry(std::shared_ptr<const Recording> recording, Subject subject)
    : m_recording(std::move(recording)), m_subject(std::move(subject)), m_lineage(*m_recording),
      m_graph(std::make_shared<const FlowGraph>(*m_recording)) {
    follow();
}

Inquiry::Inquiry(const Inquiry& earlier, Subject subject)
    : m_recording(earlier.m_recording), m_subject(std::move(subject)), m_lineage(earlier.m_lineage),
      m_graph(earlier.m_graph) {
    follow();
}

void Inquiry::follow() {
    if (const auto* place = std::get_if<EventPlace>(&m_subject)) {
        m_event = *place;
        m_behind = m_lineage.backward(*place);
        m_ahead = m_lineage.forward(*place);
        m_writes = writesToCellOf(*m_recording, *place);
    } else if (const auto* cell = std::get_if<BufferCell>(&m_subject)) {
        m_event = m_lineage.writerOf(*cell);
        m_behind = m_lineage.backward(*cell);
        m_ahead = m_event ? m_lineage.forward(*m_event) : m_lineage.forward(*cell);
        m_writes = writesToCell(*m_recording, *cell);
    } else if (const auto* unset = std::get_if<UnsetCell>(&m_subject)) {
        if (unset->access) {
            m_writes = writesToCellOf(*m_recording, *unset->access);
        }
    } else {
        m_ahead = eventsOfItem(*m_recording, std::get<WorkItem>(m_subject));
        return;
    }
    followAddresses();
}

void Inquiry::followAddresses() {
    std::vector<EventPlace> choosers;
    for (const EventPlace place : m_behind.events) {
        std::ranges::copy(m_graph->choosersOf(place), std::back_inserter(choosers));
    }
    m_steering = flowBehind(*m_graph, {.events = choosers});
    m_steered = flowAhead(*m_graph, m_graph->steeredBy(m_ahead.events));
}

Relation Inquiry::relationOf(EventPlace place) const {
    if (place == m_event) {
        return Relation::Itself;
    }
    const auto isIn = [place](const Flow& flow) { return std::ranges::binary_search(flow.events, place); };
    if (isIn(m_ahead) || isIn(m_steered)) {
        return Relation::Ahead;
    }
    return isIn(m_behind) || isIn(m_steering) ? Relation::Behind : Relation::None;
}

Relation Inquiry::relationOf(BufferCell cell) const {
    const auto* asked = std::get_if<BufferCell>(&m_subject);
    if (asked != nullptr && cell == *asked) {
        return Relation::Itself;
    }
    if (const std::optional<EventPlace> writer = m_lineage.writerOf(cell)) {
        return relationOf(*writer);
    }
    // With no writer, looking back costs nothing, and tells an upload from what an untraced group left.
    const bool isUploaded = !m_lineage.backward(cell).cells.empty();
    const BufferCell upload{cell.buffer, cell.index};
    if (!isUploaded ||
        !(std::ranges::binary_search(m_behind.cells, upload) || std::ranges::binary_search(m_steering.cells, upload))) {
        return Relation::None;
    }
    return asked != nullptr && !m_event ? Relation::Itself : Relation::Behind;
}

const Event& eventAt(const Recording& recording, EventPlace place) {
    return recording.passes[place.pass].trace->events[place.event];
}

const Site& siteAt(const Recording& recording, EventPlace place) {
    return recording.program->sites[eventAt(recording, place).site];
}

Position positionOf(const Recording& recording, EventPlace place) {
    return {place.pass, eventAt(recording, place).step};
}

EventPlace survivorOf(const Recording& recording, EventPlace write) {
    for (const EventPlace other : writesToCellOf(recording, write)) {
        if (positionOf(recording, other) == positionOf(recording, write)) {
            return other;
        }
    }
    return write;
}

Subject seenBy(const Recording& recording, EventPlace place) {
    if (siteAt(recording, place).kind != SiteKind::Load) {
        return place;
    }
    const auto writes = recording.passes[place.pass].trace->valueSourcesOf(eventAt(recording, place));
    const std::vector<BufferCell> cells = FlowGraph(recording).cellsOf(place);
    if (writes.size() == 1) {
        return EventPlace{place.pass, writes.front()};
    }
    return writes.empty() && cells.size() == 1 ? Subject(cells.front()) : Subject(place);
}

} // namespace lanescope
