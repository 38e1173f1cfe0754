#include "ui/pages/compare/differences.h"

#include <algorithm>

namespace lanescope {
namespace {

using diagram::Cell;
using diagram::CellIndex;
using diagram::Figure;
using diagram::Value;
using diagram::ValueIndex;

/// A memory, a row and a column.
using CellPlace = std::tuple<std::string_view, diagram::RowIndex, int>;

/// Where work-items write one cell in turn, the picture shows the last value.
std::map<CellPlace, ValueIndex> shownCellsOf(const Figure& figure) {
    std::map<CellPlace, ValueIndex> shown;
    for (CellIndex index; index < figure.cells.endKey(); ++index) {
        const Cell& cell = figure.cells[index];
        if (!cell.parked && figure.cellAt(cell.row, cell.column, diagram::afterAllSteps) == index) {
            shown[{figure.memoryOf(cell.row).name, cell.row, cell.column}] = cell.value;
        }
    }
    return shown;
}

} // namespace

std::vector<ValueIndex> differingCells(const Figure& figure, const Figure& other) {
    if (figure.flow.groups != other.flow.groups) {
        return {};
    }
    const std::map<CellPlace, ValueIndex> others = shownCellsOf(other);
    std::vector<ValueIndex> differing;
    for (const auto& [place, index] : shownCellsOf(figure)) {
        const Value& value = figure.flow.values[index];
        const auto found = others.find(place);
        const Value* twin = found == others.end() ? nullptr : &other.flow.values[found->second];
        if (twin == nullptr || twin->content != value.content ||
            (value.content == Value::Content::Known &&
             !std::ranges::equal(figure.flow.bytesOf(value), other.flow.bytesOf(*twin)))) {
            differing.push_back(index);
        }
    }
    std::ranges::sort(differing);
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
