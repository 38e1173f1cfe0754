#include "ui/figure/flow/draft.h"

#include <algorithm>
#include <cstring>

namespace lanescope::diagram {
namespace {

/// Walks backwards through the steps, so that a parked value learns its place from the cell that it goes into.
class Linker {
public:
    explicit Linker(Draft& draft)
        : m_draft(draft), m_figure(draft.figure), m_placed(m_figure.cells.size()),
          m_suppliesValue(m_figure.cells.size()) {}

    void link(StepIndex index) {
        m_step = index;
        const Step& step = m_draft.trace.steps[index];
        Action& action = m_figure.actions[index];
        if (m_draft.parkedSteps[index.value]) {
            action.row = m_nextRow;
        } else if (!action.writes.empty()) {
            m_nextRow = m_figure.cells[action.writes.front()].row;
        }
        m_reader = action.writes.empty() ? m_draft.rowsBefore[index] : m_nextRow;

        for (EventIndex event = step.firstEvent; event < step.endEvent; ++event) {
            if (m_draft.writes(event)) {
                linkWrite(event);
            } else if (m_draft.loads(event)) {
                addReadings(event, std::nullopt);
            } else if (m_draft.siteOf(event).kind == SiteKind::Condition && m_draft.trace.events[event].carriesData) {
                linkCondition(event);
            }
        }
    }

private:
    /// The cells that hold what an event gave its user.
    std::span<const CellIndex> cellsBehind(EventIndex index) {
        if (m_draft.writes(index) || m_draft.readsAhead(index)) {
            return m_draft.cellsOf(index);
        }
        const Event& load = m_draft.trace.events[index];
        const Touch touch = m_draft.touchOf(load);
        const std::span<const CellIndex> older = m_draft.cellsOf(index);
        m_found.clear();
        for (std::int64_t part = 0; part < touch.count; ++part) {
            std::optional<CellIndex> newest;
            if (part < std::ssize(older)) {
                newest = older[part];
            }
            for (const EventIndex write : m_draft.writesSeenBy(index)) {
                for (const CellIndex cell : m_draft.cellsOf(write)) {
                    const bool onlyOne = touch.count == 1 && m_draft.cellsOf(write).size() == 1;
                    if (onlyOne || m_figure.cells[cell].index == touch.first + part) {
                        newest = std::max(newest.value_or(cell), cell);
                    }
                }
            }
            if (newest) {
                m_found.push_back(*newest);
            }
        }
        return m_found;
    }

    Spot use(CellIndex index, RowIndex reader) {
        const Spot spot = m_figure.spotAbove(index, reader);
        Cell& cell = m_figure.cells[index];
        cell.lastUse = std::max(cell.lastUse, m_step);
        cell.lastRead = std::max(cell.lastRead, spot.row);
        return spot;
    }

    void addReadings(EventIndex event, std::optional<bool> outcome) {
        for (const CellIndex cell : cellsBehind(event)) {
            if (!m_figure.cells[cell].parked) {
                m_figure.actions[m_step].readings.push_back({use(cell, m_reader), event, outcome});
            }
        }
    }

    void linkCondition(EventIndex event) {
        m_draft.derive(event, m_derivation);
        if (!m_derivation.origins.empty()) {
            addReadings(m_derivation.origins.front().event, m_draft.trace.events[event].flags != 0);
        }
    }

    void linkWrite(EventIndex event) {
        const std::span<const CellIndex> targets = m_draft.cellsOf(event);
        m_figure.writtenCells[event] = targets.front();
        m_draft.derive(event, m_derivation);
        for (const CellIndex target : targets) {
            Cell& cell = m_figure.cells[target];
            if (cell.parked && !m_placed[target.value]) {
                cell.row = m_nextRow;
            }
            cell.operation = m_derivation.operation;
            if (m_derivation.collective) {
                m_figure.rows[cell.row].collective = m_derivation.collective;
            }
        }
        linkOrigins(targets);
    }

    /// The lanes of a vector stay apart, whether it is copied whole or put together from as many values.
    void linkOrigins(std::span<const CellIndex> targets) {
        const bool assembled = !m_derivation.operation &&
                               std::ranges::count(m_derivation.origins, false, &Origin::address) == std::ssize(targets);
        std::size_t values = 0;
        for (const Origin& origin : m_derivation.origins) {
            values += origin.address ? 0 : 1;
            const std::span<const CellIndex> lanes = assembled && values > 0 ? targets.subspan(values - 1, 1) : targets;
            const std::span<const CellIndex> sources = cellsBehind(origin.event);
            for (std::size_t from = 0; from < sources.size(); ++from) {
                for (const CellIndex target : sources.size() == lanes.size() ? lanes.subspan(from, 1) : lanes) {
                    addEdge(sources[from], target, origin);
                }
            }
        }
    }

    void addEdge(CellIndex source, CellIndex target, const Origin& origin) {
        const Cell& to = m_figure.cells[target];
        Cell& from = m_figure.cells[source];
        const bool fetched = m_draft.loads(origin.event);
        // Atomics follow each other in an order of their own, which the rows do not show.
        if (source == target && !fetched) {
            return;
        }
        if (!fetched && !from.parked && from.memory == to.memory && from.row >= to.row) {
            return;
        }
        const bool address = origin.address || (to.parked && m_placed[target.value] && !m_suppliesValue[target.value]);
        if (from.parked) {
            m_suppliesValue[source.value] = m_suppliesValue[source.value] || !address;
            from.row = to.row;
            from.column = to.column;
            m_placed[source.value] = true;
        }
        const Spot spot = use(source, to.parked ? std::min(to.row, m_draft.rowsBefore[m_step]) : to.row);
        const bool returned = m_draft.siteOf(origin.event).kind == SiteKind::Atomic && from.memory != to.memory;
        m_figure.rows[to.row].edges.push_back(
            {spot, target, fetched || returned ? std::optional(origin.event) : std::nullopt, address});
        if (!fetched && !from.parked && from.step != m_step) {
            m_figure.actions[m_step].readings.push_back({spot, origin.event});
        }
    }

    Draft& m_draft;
    Figure& m_figure;
    std::vector<bool> m_placed;
    /// A parked value that does not is only an address, and so is all that goes into it.
    std::vector<bool> m_suppliesValue;
    StepIndex m_step;
    RowIndex m_nextRow;
    RowIndex m_reader;
    Derivation m_derivation;
    std::vector<CellIndex> m_found;
};

/// Where many wrote one cell, it shows the write that none of the others saw: the last to happen on the device.
void settleSharedCells(Draft& draft) {
    std::vector<bool> overtaken(draft.trace.events.size());
    for (EventIndex index; index < draft.trace.events.endKey(); ++index) {
        const Event& event = draft.trace.events[index];
        if (!draft.writes(index) || draft.siteOf(index).kind != SiteKind::Atomic) {
            continue;
        }
        for (const EventIndex seen : draft.trace.valueSourcesOf(event)) {
            overtaken[seen.value] = overtaken[seen.value] || draft.trace.events[seen].step == event.step;
        }
    }
    Figure& figure = draft.figure;
    const bool allTraced = figure.groups.size() == draft.launch.range.groupCount();
    for (EventIndex index; index < draft.trace.events.endKey(); ++index) {
        const Event& event = draft.trace.events[index];
        if (!draft.writes(index) || overtaken[index.value] || event.fault != Fault::None) {
            continue;
        }
        const Cell& cell = figure.cells[draft.cellsOf(index).front()];
        const Storage& memory = figure.memories[cell.memory];
        std::span<const std::byte> value = draft.trace.writtenBy(event, draft.siteOf(index));
        if (value.size() != memory.element.bytes) {
            continue;
        }
        // Groups step together in the figure but not on the device, so the buffer has the last word.
        if (memory.buffer && allTraced && !cell.replaced && memory.layout != Storage::Layout::ByItem) {
            value = draft.record.after[*memory.buffer].values.bytes().subspan(cell.index * value.size(), value.size());
        } else if (draft.siteOf(index).kind != SiteKind::Atomic) {
            continue;
        }
        std::memcpy(figure.bytes.data() + cell.firstByte, value.data(), value.size());
    }
}

} // namespace

void linkCells(Draft& draft) {
    draft.figure.writtenCells.resize(draft.trace.events.size());
    Linker linker(draft);
    for (std::size_t step = draft.trace.steps.size(); step-- > 0;) {
        linker.link(StepIndex(step));
    }
    settleSharedCells(draft);
}

} // namespace lanescope::diagram
