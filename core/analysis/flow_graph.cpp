#include "core/analysis/flow_graph.h"

#include "core/recording/access.h"
#include "core/recording/completeness.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Moves a cell to where it was before the host's transfers ahead of a pass. False if its history ends in them.
bool followTransfers(const Plan& plan, PassIndex pass, BufferCell& cell, Origins& origins) {
    const std::vector<Transfer>& transfers = plan.transfersBefore(pass);
    for (std::size_t position = transfers.size(); position-- > 0;) {
        const Transfer& transfer = transfers[position];
        if (transfer.target != cell.buffer || cell.index - transfer.first >= transfer.length) {
            continue;
        }
        if (!transfer.source) {
            return false;
        }
        if (sizeOf(plan.buffers[*transfer.source].type) != sizeOf(plan.buffers[cell.buffer].type)) {
            origins.untraced = true;
            return false;
        }
        cell.buffer = *transfer.source;
        cell.index = cell.index - transfer.first + transfer.sourceFirst;
    }
    return true;
}

std::vector<bool> findBlindSites(const ProgramMap& program) {
    std::vector<bool> blind;
    blind.reserve(program.sites.size());
    for (const Site& site : program.sites) {
        blind.push_back(site.atomic == AtomicOperation::Exchange);
    }
    for (const Site& site : program.sites) {
        for (const std::vector<Source>* sources : {&site.valueSources, &site.addressSources}) {
            for (const Source& source : *sources) {
                if (const auto* used = std::get_if<SiteId>(&source)) {
                    blind[used->value] = false;
                }
            }
        }
    }
    return blind;
}

} // namespace

template <class Source>
template <class SourcesOf, class Visitor>
void FlowGraph::Consumers<Source>::forEachOf(const Source& source, const FlowGraph& graph, SourcesOf sourcesOf,
                                             Visitor visit) {
    std::call_once(m_listed, [&] {
        graph.forEachEvent([&](EventPlace place) {
            for (const Source& each : sourcesOf(place)) {
                m_links.emplace_back(each, place);
            }
        });
        std::sort(m_links.begin(), m_links.end());
    });
    for (auto link = std::lower_bound(m_links.begin(), m_links.end(), std::pair(source, EventPlace()));
         link != m_links.end() && link->first == source; ++link) {
        visit(link->second);
    }
}

FlowGraph::FlowGraph(const Recording& recording)
    : m_recording(recording), m_firstNumbers{0},
      m_blindSites(recording.program ? findBlindSites(*recording.program) : std::vector<bool>()) {
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        m_memories.emplace_back(recording, pass);
        m_firstNumbers.add(m_firstNumbers.back() + traceOf(pass).events.size());
    }
}

std::vector<BufferCell> FlowGraph::cellsOf(EventPlace place) const {
    const Event& event = eventAt(place);
    const Site& site = siteAt(place);
    std::vector<BufferCell> cells;
    if (!isAccess(site.kind) || event.fault != Fault::None) {
        return cells;
    }
    if (const auto buffer = bindingsOf(place.pass)[event.object].buffer) {
        const std::size_t size = sizeOf(m_recording.plan.buffers[*buffer].type);
        const auto offset = static_cast<std::size_t>(event.offset);
        for (std::size_t index = offset / size; index * size < offset + site.type.bytes; ++index) {
            cells.push_back({*buffer, index, place.pass});
        }
    }
    return cells;
}

bool FlowGraph::sawWriteInPass(EventPlace reader, BufferCell cell) const {
    const auto size = static_cast<std::int64_t>(sizeOf(m_recording.plan.buffers[cell.buffer].type));
    const auto start = static_cast<std::int64_t>(cell.index) * size;
    const auto sources = traceOf(reader.pass).valueSourcesOf(eventAt(reader));
    return std::any_of(sources.begin(), sources.end(), [&](EventIndex source) {
        const Event& write = eventAt({reader.pass, source});
        const Site& site = siteAt({reader.pass, source});
        return writesMemory(site) && write.fault == Fault::None &&
               bindingsOf(reader.pass)[write.object].buffer == cell.buffer && write.offset < start + size &&
               start < write.offset + site.type.bytes;
    });
}

bool FlowGraph::usesWhatItFinds(EventPlace place) const {
    return readsMemory(siteAt(place)) && !m_blindSites[eventAt(place).site.value];
}

Origins FlowGraph::originsOf(EventPlace place) const {
    Origins origins;
    if (usesWhatItFinds(place)) {
        for (const BufferCell& cell : cellsOf(place)) {
            if (!sawWriteInPass(place, cell)) {
                addOrigins(cell, origins);
            }
        }
        origins.events.erase(std::unique(origins.events.begin(), origins.events.end()), origins.events.end());
    }
    for (const EventIndex source : traceOf(place.pass).valueSourcesOf(eventAt(place))) {
        const EventPlace supplier{place.pass, source};
        const std::vector<Source>& operands = siteAt(place).valueSources;
        const bool isOverwritten = m_blindSites[eventAt(place).site.value] && writesMemory(siteAt(supplier)) &&
                                   std::ranges::find(operands, Source(eventAt(supplier).site)) == operands.end();
        if (!isOverwritten) {
            origins.events.push_back(supplier);
        }
    }
    return origins;
}

Origins FlowGraph::originsOf(BufferCell cell) const {
    Origins origins;
    addOrigins(cell, origins);
    return origins;
}

void FlowGraph::addOrigins(BufferCell cell, Origins& origins) const {
    const std::size_t size = sizeOf(m_recording.plan.buffers[cell.buffer].type);
    for (std::size_t passes = std::min<std::size_t>(cell.before.value, m_memories.size()); passes > 0; --passes) {
        if (!followTransfers(m_recording.plan, PassIndex(passes), cell, origins)) {
            return;
        }
        const PassIndex pass(passes - 1);
        const auto object = objectOf(bindingsOf(pass), cell.buffer);
        if (!object) {
            continue;
        }
        bool found = false;
        const auto& histories = traceOf(pass).histories;
        for (std::size_t byte = 0; byte < size && !histories.empty(); byte += histories[*object].cellBytes) {
            const auto writes = m_memories[pass].writesTo({*object, cell.index * size + byte});
            if (!writes.empty()) {
                origins.events.push_back({pass, writes.back().event});
            }
            found |= !writes.empty();
        }
        if (found) {
            return;
        }
        const BufferState& before = m_recording.passes[pass].before[cell.buffer];
        const BufferState& after = m_recording.passes[pass].after[cell.buffer];
        if (!isWhollyTraced(m_recording, pass) && (before.values[cell.index] != after.values[cell.index] ||
                                                   before.isWritten(cell.index) != after.isWritten(cell.index))) {
            origins.untraced = true;
            return;
        }
    }
    if (followTransfers(m_recording.plan, PassIndex(), cell, origins) &&
        m_recording.plan.buffers[cell.buffer].initial) {
        origins.uploaded.push_back({cell.buffer, cell.index});
    }
}

std::vector<EventPlace> FlowGraph::ancestorsOf(const std::vector<EventPlace>& events) const {
    struct Visit {
        EventPlace place;
        bool sourcesDone = false;
    };
    std::vector<Visit> open;
    open.reserve(events.size());
    for (const EventPlace place : events) {
        open.push_back({place});
    }
    std::vector<bool> entered(eventCount());
    std::vector<EventPlace> ancestors;
    while (!open.empty()) {
        const Visit visit = open.back();
        open.pop_back();
        if (visit.sourcesDone) {
            ancestors.push_back(visit.place);
        } else if (!entered[numberOf(visit.place)]) {
            entered[numberOf(visit.place)] = true;
            open.push_back({visit.place, true});
            for (const EventPlace source : originsOf(visit.place).events) {
                if (!entered[numberOf(source)]) {
                    open.push_back({source});
                }
            }
        }
    }
    return ancestors;
}

std::vector<EventPlace> FlowGraph::descendantsOf(std::vector<EventPlace> events) const {
    std::vector<bool> reached(eventCount());
    for (const EventPlace place : events) {
        reached[numberOf(place)] = true;
    }
    const auto sourcesOf = [this](EventPlace place) { return originsOf(place).events; };
    for (std::size_t next = 0; next < events.size(); ++next) {
        const EventPlace source = events[next];
        m_fed.forEachOf(source, *this, sourcesOf, [&](EventPlace place) {
            if (!reached[numberOf(place)]) {
                events.push_back(place);
            }
            reached[numberOf(place)] = true;
        });
    }
    std::sort(events.begin(), events.end());
    return events;
}

std::vector<EventPlace> FlowGraph::readersOf(BufferCell cell) const {
    const Origins held = originsOf(cell);
    std::vector<EventPlace> readers;
    const auto cellsRead = [this](EventPlace place) {
        std::vector<BufferCell> cells = usesWhatItFinds(place) ? cellsOf(place) : std::vector<BufferCell>();
        std::erase_if(cells, [&](BufferCell read) { return sawWriteInPass(place, read); });
        for (BufferCell& read : cells) {
            read.before = {};
        }
        return cells;
    };
    m_readers.forEachOf({cell.buffer, cell.index}, *this, cellsRead, [&](EventPlace place) {
        const Origins seen = originsOf(BufferCell{cell.buffer, cell.index, place.pass});
        if (place.pass >= cell.before && seen.events == held.events && seen.untraced == held.untraced) {
            readers.push_back(place);
        }
    });
    return readers;
}

std::vector<EventPlace> FlowGraph::choosersOf(EventPlace place) const {
    std::vector<EventPlace> choosers;
    for (const EventIndex index : traceOf(place.pass).addressSourcesOf(eventAt(place))) {
        if (isAccess(siteAt(place).kind) && eventAt({place.pass, index}).carriesData) {
            choosers.push_back({place.pass, index});
        }
    }
    return choosers;
}

std::vector<EventPlace> FlowGraph::steeredBy(const std::vector<EventPlace>& events) const {
    std::vector<EventPlace> steered;
    for (const EventPlace source : events) {
        m_steered.forEachOf(
            source, *this, [this](EventPlace place) { return choosersOf(place); },
            [&](EventPlace place) { steered.push_back(place); });
    }
    std::sort(steered.begin(), steered.end());
    steered.erase(std::unique(steered.begin(), steered.end()), steered.end());
    return steered;
}

} // namespace lanescope
