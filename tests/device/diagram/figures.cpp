#include "tests/device/diagram/figures.h"

#include "ui/figure/flow/cell_text.h"

namespace lanescope::diagram {
namespace {

void addLinks(const Figure& figure, const Row& row, CellIndex into, std::int64_t target, Links& links) {
    for (const Edge& edge : row.edges) {
        if (edge.to != into || edge.address) {
            continue;
        }
        if (figure.cells[edge.from.cell].parked) {
            addLinks(figure, row, edge.from.cell, target, links);
        } else {
            links.emplace(figure.cells[edge.from.cell].index, target);
        }
    }
}

} // namespace

std::shared_ptr<const Recording> runLesson(const std::string& id, const Input& input, std::size_t groupSize) {
    return runTarget(id, {{{"group_size", std::to_string(groupSize)}}, input});
}

Texts rowNames(const Figure& figure) {
    Texts names;
    for (const Row& row : figure.rows) {
        names.push_back(figure.memories[row.memory].name);
    }
    return names;
}

std::string rowText(const Figure& figure, std::size_t row) {
    std::string text;
    for (int column = 0; column < figure.columns; ++column) {
        const std::optional<CellIndex> index = figure.cellAt(RowIndex(row), column, afterAllSteps);
        if (!index) {
            continue;
        }
        const Cell& cell = figure.cells[*index];
        text += text.empty() ? "" : " ";
        text += cell.content == Cell::Content::Value   ? cellText(figure, cell)
                : cell.content == Cell::Content::Unset ? "?"
                                                       : "!";
    }
    return text;
}

Links linksInto(const Figure& figure, std::size_t row) {
    Links links;
    for (CellIndex index; index < figure.cells.endKey(); ++index) {
        const Cell& cell = figure.cells[index];
        if (cell.row == RowIndex(row) && !cell.parked) {
            addLinks(figure, figure.rows[cell.row], index, cell.index, links);
        }
    }
    return links;
}

} // namespace lanescope::diagram
