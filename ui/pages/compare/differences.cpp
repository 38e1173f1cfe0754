#include "ui/pages/compare/differences.h"

#include <algorithm>

namespace lanescope {
namespace {

using diagram::Cell;
using diagram::CellIndex;
using diagram::Figure;

/// A memory, a row and a column.
using CellPlace = std::tuple<std::string_view, diagram::RowIndex, int>;

/// Where work-items write one cell in turn, the picture shows the last value.
std::map<CellPlace, CellIndex> shownCellsOf(const Figure& figure) {
    std::map<CellPlace, CellIndex> shown;
    for (CellIndex index; index < figure.cells.endKey(); ++index) {
        const Cell& cell = figure.cells[index];
        if (!cell.parked && figure.cellAt(cell.row, cell.column, diagram::afterAllSteps) == index) {
            shown[{figure.memories[cell.memory].name, cell.row, cell.column}] = index;
        }
    }
    return shown;
}

} // namespace

std::vector<CellIndex> differingCells(const Figure& figure, const Figure& other) {
    if (figure.groups != other.groups) {
        return {};
    }
    const std::map<CellPlace, CellIndex> others = shownCellsOf(other);
    std::vector<CellIndex> differing;
    for (const auto& [place, index] : shownCellsOf(figure)) {
        const Cell& cell = figure.cells[index];
        const auto found = others.find(place);
        const Cell* twin = found == others.end() ? nullptr : &other.cells[found->second];
        if (twin == nullptr || twin->content != cell.content ||
            (cell.content == Cell::Content::Value && !std::ranges::equal(figure.valueOf(cell), other.valueOf(*twin)))) {
            differing.push_back(index);
        }
    }
    return differing;
}

std::vector<BufferRow> differingBuffers(const Recording& first, const Recording& second, PassIndex pass) {
    if (pass >= first.passes.endKey() || pass >= second.passes.endKey()) {
        return {};
    }
    std::vector<BufferRow> rows;
    for (BufferIndex buffer; buffer < std::min(first.plan.buffers.endKey(), second.plan.buffers.endKey()); ++buffer) {
        const BufferState one{first.passes[pass].after[buffer].values, {}};
        const BufferState other{second.passes[pass].after[buffer].values, {}};
        if (one.values == other.values) {
            continue;
        }
        const std::string& name = first.plan.buffers[buffer].name;
        rows.push_back({.name = name + ", left", .state = one, .baseline = other, .isWrong = true});
        rows.push_back({.name = name + ", right", .state = other, .baseline = one, .isWrong = true});
    }
    return rows;
}

} // namespace lanescope
