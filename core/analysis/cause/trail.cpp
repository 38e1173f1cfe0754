#include "core/analysis/cause/trail.h"

#include "core/analysis/inquiry/account.h"
#include "core/analysis/phrases.h"
#include "core/recording/access.h"
#include "core/recording/completeness.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

bool belongsToMishap(const Site& site) {
    return site.kind == SiteKind::Operand || site.kind == SiteKind::Mishap;
}

bool areOfOneItem(const Event& one, const Event& other) {
    return one.item == other.item && one.group == other.group;
}

} // namespace

Trail::Trail(std::shared_ptr<const Recording> recording, BufferCell cell)
    : m_recording(std::move(recording)), m_graph(std::make_shared<const FlowGraph>(*m_recording)) {
    follow(cell);
}

Trail Trail::of(BufferCell cell) const {
    Trail other = *this;
    other.follow(cell);
    return other;
}

void Trail::follow(BufferCell cell) {
    const Origins origins = m_graph->originsOf(cell);
    m_cell = cell;
    m_write = origins.events.empty() ? std::nullopt : std::optional(std::ranges::max(origins.events));
    m_flow = flowBehind(*m_graph, origins);
    // What an atomic found may be the work of a group that is not traced.
    for (const EventPlace place : m_flow.events) {
        m_flow.incomplete |= m_graph->siteAt(place).kind == SiteKind::Atomic && !m_graph->cellsOf(place).empty() &&
                             !isWhollyTraced(*m_recording, place.pass);
    }
}

std::vector<EventPlace> Trail::withAddresses() const {
    std::vector<EventPlace> starts = m_flow.events;
    for (const EventPlace place : m_flow.events) {
        for (const EventIndex source : m_graph->traceOf(place.pass).addressSourcesOf(m_graph->eventAt(place))) {
            starts.push_back({place.pass, source});
        }
    }
    std::vector<EventPlace> events = m_graph->ancestorsOf(starts);
    std::ranges::sort(events);
    return events;
}

std::optional<BufferCell> Trail::looseEnd() const {
    std::optional<BufferCell> first;
    for (const EventPlace place : m_flow.events) {
        if (!m_graph->originsOf(place).untraced) {
            continue;
        }
        for (const BufferCell cell : m_graph->cellsOf(place)) {
            if (!std::isfinite(m_recording->passes[cell.before].before[cell.buffer].values[cell.index].toDouble())) {
                return cell;
            }
            first = first.value_or(cell);
        }
    }
    return first;
}

std::string Trail::lineOf(EventPlace place) const {
    return nameLine(program(), m_graph->eventAt(place).site);
}

EventPlace Trail::takerOf(EventPlace place) const {
    const Trace& trace = m_graph->traceOf(place.pass);
    for (EventPlace next = place; next.event < trace.events.endKey(); ++next.event) {
        if (areOfOneItem(trace.events[next.event], trace.events[place.event]) &&
            !belongsToMishap(m_graph->siteAt(next))) {
            return next;
        }
    }
    return place;
}

Witness Trail::witnessOf(EventPlace place) const {
    place = takerOf(place);
    const Event& event = m_graph->eventAt(place);
    const auto earlier = std::span(m_graph->traceOf(place.pass).events).first(place.event.value);
    const auto passed = std::ranges::count_if(
        earlier, [&](const Event& other) { return other.site == event.site && areOfOneItem(other, event); });
    const auto added = std::ranges::count_if(std::span(program().sites).first(event.site.value), belongsToMishap);
    return {event.group,
            event.item,
            SiteId(event.site.value - static_cast<std::size_t>(added)),
            static_cast<std::uint32_t>(passed),
            event.object,
            event.offset};
}

Clue Trail::clueAt(EventPlace place, Clue::Kind kind, std::string text) const {
    return {kind, std::move(text), {locationOf(program(), m_graph->eventAt(place).site)}, place.pass, witnessOf(place)};
}

std::vector<Trail> rightTrailsBeside(const Trail& trail, const WrongValues& compared) {
    constexpr std::size_t mostTrails = 8;
    const FlowGraph& graph = trail.graph();
    std::vector<BufferCell> cells;
    if (const auto write = trail.write(); write && compared.hasRightValues()) {
        for (EventPlace place{write->pass}; place.event < graph.traceOf(place.pass).events.endKey(); ++place.event) {
            for (const BufferCell cell :
                 writesMemory(graph.siteAt(place)) ? graph.cellsOf(place) : std::vector<BufferCell>()) {
                if (const auto position = compared.rightPositionOf(cell)) {
                    cells.push_back(compared.cellAt(*position));
                }
            }
        }
    }
    std::vector<Trail> trails;
    for (std::size_t index = 0; index < cells.size(); index += (cells.size() / mostTrails) | 1U) {
        trails.push_back(trail.of(cells[index]));
    }
    return trails;
}

Clue describeWrite(const Trail& trail, const WrongValues& compared) {
    const EventPlace write = trail.write().value();
    const Event& event = trail.graph().eventAt(write);
    const Flow& flow = trail.flow();
    const std::string inputs = flow.incomplete      ? ""
                               : flow.cells.empty() ? ", from no input"
                                                    : ", from " + listCells(trail.recording(), flow.cells);
    return trail.clueAt(write, Clue::Kind::FirstWrongValue,
                        fmt::format("{}. It is written on {} by {}{}.", compared.describeFirst(), trail.lineOf(write),
                                    nameWorkItem(trail.recording(), {write.pass, event.group, event.item}), inputs));
}

} // namespace lanescope
