// A step reads each value from the lowest row above its own that shows it.
#include "ui/figure/rows/draft.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Walks backwards through the steps, so that a parked value learns its place from the cell that it goes into.
class Linker {
public:
    explicit Linker(Draft& draft) : m_draft(draft), m_figure(draft.figure), m_uses(m_figure.cells.size()) {}

    void link(StepIndex step) {
        m_step = step;
        RowAction& placed = m_figure.actions[step];
        if (m_draft.parkedSteps[step.value]) {
            placed.row = m_nextRow;
        } else if (!placed.writes.empty()) {
            m_nextRow = m_figure.cells[placed.writes.front()].row;
        }
        m_reader = placed.writes.empty() ? m_draft.rowsBefore[step] : std::min(m_draft.rowsBefore[step], m_nextRow);
        for (const CellIndex index : placed.writes) {
            Cell& cell = m_figure.cells[index];
            if (cell.parked && m_uses[index] == Use::None) {
                cell.row = m_nextRow;
            }
            if (const std::optional<SiteId> collective = m_figure.valueOf(index).collective) {
                m_figure.rows[cell.row].collective = collective;
            }
        }

        const Action& action = m_draft.flow.actions[step];
        for (DependencyIndex index = action.firstDependency; index < action.endDependency; ++index) {
            addEdge(index);
        }
        for (const Reading& reading : action.readings) {
            if (const CellIndex cell = cellOf(reading.value, reading.event); !m_figure.cells[cell].parked) {
                placed.readings.push_back({reading, read(cell)});
            }
        }
    }

private:
    /// Of a parked value. One that is only an address makes an address of all that goes into it.
    enum class Use : std::uint8_t { None, Address, Value };

    [[nodiscard]] CellIndex cellOf(ValueIndex value, std::optional<EventIndex> load) const {
        const auto copy = load ? m_draft.copies.find({value, m_draft.trace.events[*load].step}) : m_draft.copies.end();
        return copy != m_draft.copies.end() ? copy->second : m_figure.cellOf[value].value();
    }

    Spot read(CellIndex index) {
        const Spot spot = m_figure.spotAbove(index, m_reader);
        Cell& cell = m_figure.cells[index];
        cell.lastUse = std::max(cell.lastUse, m_step);
        cell.lastRead = std::max(cell.lastRead, spot.row);
        return spot;
    }

    void addEdge(DependencyIndex index) {
        const Dependency& dependency = m_draft.flow.dependencies[index];
        const CellIndex source = cellOf(dependency.from, dependency.load);
        const CellIndex target = cellOf(dependency.to, std::nullopt);
        const Cell& to = m_figure.cells[target];
        const bool address = dependency.address || m_uses[target] == Use::Address;
        if (Cell& from = m_figure.cells[source]; from.parked) {
            m_uses[source] = std::max(m_uses[source], address ? Use::Address : Use::Value);
            from.row = to.row;
            from.column = to.column;
        }
        m_figure.rows[to.row].edges.push_back({read(source), target, index, address});
    }

    Draft& m_draft;
    Figure& m_figure;
    Table<CellIndex, Use> m_uses;
    StepIndex m_step;
    RowIndex m_nextRow;
    RowIndex m_reader;
};

} // namespace

void linkCells(Draft& draft) {
    Linker linker(draft);
    for (std::size_t step = draft.trace.steps.size(); step-- > 0;) {
        linker.link(StepIndex(step));
    }
}

} // namespace lanescope::diagram
