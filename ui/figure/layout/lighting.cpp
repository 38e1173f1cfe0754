#include "ui/figure/layout/lighting.h"

#include "core/analysis/inquiry/inquiry.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// For a cell that shows what a buffer held before the pass or, if the pass is not traced, after it.
std::optional<BufferCell> bufferCellOf(const Recording& recording, const Figure& figure, const Cell& cell) {
    const Storage& memory = figure.memories[cell.memory];
    if (!memory.buffer || cell.event || cell.content == Cell::Content::OutOfBounds) {
        return std::nullopt;
    }
    const Buffer& buffer = recording.plan.buffers[*memory.buffer];
    const std::size_t index = cell.index * memory.element.bytes / sizeOf(buffer.type);
    const bool after = figure.groups.empty() && !figure.rows[cell.row].source;
    if (index >= buffer.length) {
        return std::nullopt;
    }
    return BufferCell{*memory.buffer, index, PassIndex(figure.pass.value + (after ? 1 : 0))};
}

} // namespace

Lighting::Lighting(const Inquiry& inquiry, const Figure& figure)
    : m_inquiry(inquiry), m_figure(figure), m_cells(figure.cells.size()) {
    lightCells();
    for (CellIndex cell; cell < m_cells.endKey(); ++cell) {
        if (m_cells[cell] == Relation::Itself || (m_cells[cell] == Relation::Ahead && inquiry.workItem() && !m_focus)) {
            m_focus = figure.cells[cell].column;
        }
        if (m_cells[cell] != Relation::None && !figure.cells[cell].parked) {
            m_spots.push_back({cell, figure.cells[cell].row});
        }
    }
    lightReadings();
    std::ranges::sort(m_spots);
    m_spots.erase(std::unique(m_spots.begin(), m_spots.end()), m_spots.end());
}

void Lighting::light(CellIndex cell, Relation relation) {
    m_cells[cell] = std::max(m_cells[cell], relation);
}

void Lighting::lightCells() {
    for (CellIndex index; index < m_cells.endKey(); ++index) {
        const Cell& cell = m_figure.cells[index];
        if (cell.event) {
            light(index, m_inquiry.relationOf(EventPlace{m_figure.pass, *cell.event}));
        } else if (const auto held = bufferCellOf(m_inquiry.recording(), m_figure, cell);
                   held && !m_inquiry.workItem()) {
            light(index, m_inquiry.relationOf(*held));
        }
    }
    if (const std::optional<EventPlace> asked = m_inquiry.event(); asked && asked->pass == m_figure.pass) {
        if (const auto spot = m_figure.spotOf(asked->event, eventAt(m_inquiry.recording(), *asked).step)) {
            light(spot->cell, Relation::Itself);
        }
    }
    // A cell that many work-items write in one step names only one of them.
    for (const Flow* flow : {&m_inquiry.behind(), &m_inquiry.ahead(), &m_inquiry.steering(), &m_inquiry.steered()}) {
        for (const EventPlace place : flow->events) {
            if (const auto cell = place.pass == m_figure.pass ? m_figure.writtenCells[place.event] : std::nullopt) {
                light(*cell, m_inquiry.relationOf(place));
            }
        }
    }
}

void Lighting::lightReadings() {
    for (const Row& row : m_figure.rows) {
        for (const Edge& edge : row.edges) {
            if (relationOf(edge) == Relation::None) {
                continue;
            }
            light(edge.from.cell, Relation::Behind);
            if (!m_figure.cells[edge.from.cell].parked) {
                m_spots.push_back(edge.from);
            }
        }
    }
}

Relation Lighting::relationOf(const Edge& edge) const {
    const Relation from = m_cells[edge.from.cell];
    const Relation to = m_cells[edge.to];
    const std::optional<EventIndex> maker = edge.load ? edge.load : m_figure.cells[edge.to].event;
    const bool isMade = maker && m_inquiry.relationOf(EventPlace{m_figure.pass, *maker}) != Relation::None;
    if (m_inquiry.workItem() != nullptr) {
        return isMade ? Relation::Behind : Relation::None;
    }
    if (from == Relation::None || (edge.load && !isMade)) {
        return Relation::None;
    }
    if (from == Relation::Behind) {
        return to == Relation::Behind || to == Relation::Itself ? Relation::Behind : Relation::None;
    }
    return to == Relation::Ahead ? Relation::Ahead : Relation::None;
}

bool Lighting::isLit(Spot spot) const {
    return std::ranges::binary_search(m_spots, spot);
}

Subject subjectOf(const Recording& recording, const Figure& figure, CellIndex index) {
    const Cell& cell = figure.cells[index];
    if (cell.event) {
        const EventPlace place{figure.pass, *cell.event};
        return cell.written ? survivorOf(recording, place) : place;
    }
    if (const std::optional<BufferCell> held = bufferCellOf(recording, figure, cell)) {
        return *held;
    }
    // Memory that was read before any write is known by that read.
    for (const Action& action : figure.actions) {
        for (const Reading& reading : action.readings) {
            if (reading.spot.cell == index) {
                return EventPlace{figure.pass, reading.event};
            }
        }
    }
    const Storage& memory = figure.memories[cell.memory];
    UnsetCell unset{memory.name + "[" + std::to_string(cell.index) + "]"};
    for (const CellIndex other : memory.history) {
        if (const Cell& later = figure.cells[other];
            later.column == cell.column && later.index == cell.index && later.event) {
            unset.access = {figure.pass, *later.event};
        }
    }
    return unset;
}

} // namespace lanescope::diagram
