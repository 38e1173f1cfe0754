#include "ui/figure/marks/cost_tags.h"
#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

void drawRowTints(const PassCanvas& canvas, RowIndex row, const CostView& view) {
    const auto [first, end] = canvas.columnsInSight(canvas.figure.bandOf(row).seamless);
    for (int column = first; column < end; ++column) {
        const std::optional<CellIndex> cell = canvas.figure.cellAt(row, column, afterAllSteps);
        const Colour tint = cell ? tintOf(canvas.flow, canvas.figure.valueOf(*cell), view) : Colour();
        const QRectF rect = canvas.layout.rectOf(row, column);
        if (tint) {
            canvas.box(rect, canvas.layout.showsValues(row) ? cornerOf(rect) : 0, tint);
        }
    }
}

struct PlacedMark : CostMark {
    bool isWritten = false;
};

/// One mark for each row and column that the step touches. A costly one wins.
std::map<std::pair<RowIndex, int>, PlacedMark> placeMarks(const PassCanvas& canvas, StepIndex step) {
    const CostView& view = canvas.moment.cost;
    const CostMarks& marks = canvas.scene.costMarks({canvas.flow.pass, step}, view);
    std::map<std::pair<RowIndex, int>, PlacedMark> placed;
    const auto place = [&](Spot spot, const Access& access) {
        if (const auto mark = marks.accesses.find({access.event, access.value}); mark != marks.accesses.end()) {
            PlacedMark& there = placed[{spot.row, canvas.figure.cells[spot.cell].column}];
            there = there.isCostly ? there
                                   : PlacedMark{mark->second, canvas.figure.valueOf(spot.cell).event == access.event};
        }
    };
    bool writes = false;
    for (const CellIndex index : canvas.figure.actions[step].writes) {
        if (const Cell& cell = canvas.figure.cells[index]; !cell.parked) {
            place({index, cell.row}, {cell.value, canvas.figure.valueOf(index).event.value()});
            writes = true;
        }
    }
    // Warps and atomics are about who does the work, which the written cells tell.
    if (dividesMemory(view) || !writes) {
        for (const SpotReading& reading : canvas.figure.actions[step].readings) {
            place(reading.spot, reading);
        }
    }
    return placed;
}

} // namespace

void drawCostTints(const PassCanvas& canvas) {
    const CostView& view = canvas.moment.cost;
    if (canvas.future || !dividesMemory(view)) {
        return;
    }
    for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
        if (canvas.inSight(row) && canvas.figure.isReached(row, canvas.toCome)) {
            drawRowTints(canvas, row, view);
        }
    }
}

void drawCostMarks(const PassCanvas& canvas) {
    const CostView& view = canvas.moment.cost;
    if (!canvas.current || view.overlay == CostView::Overlay::None || canvas.moment.withheld) {
        return;
    }
    std::vector<CostTag> tags;
    for (const auto& [place, mark] : placeMarks(canvas, *canvas.current)) {
        const auto [row, column] = place;
        const QRectF cell = canvas.layout.rectOf(row, column);
        // Values are combined just under the cells they are read from, and indices stand outside the frames.
        const bool isAbove = !canvas.figure.rows[row].source && (!mark.isWritten || row >= canvas.figure.endFramedRow);
        if (canvas.inSight(row) && canvas.inSight(cell)) {
            tags.push_back({mark, cell, isAbove ? cell.top() - 4 : cell.bottom() + 4});
        }
    }
    if (drawCostTags(canvas, tags, view.overlay, canvas.layout.columns.pitch)) {
        return;
    }
    // What is costly is taller, so that it does not rest on colour.
    for (const auto& [mark, cell, height] : tags) {
        canvas.box(QRectF(cell.left(), cell.bottom() + 2, std::max(cell.width(), 1.0), mark.isCostly ? 8 : 3), 0,
                   colourOf(mark));
    }
}

} // namespace lanescope::diagram
