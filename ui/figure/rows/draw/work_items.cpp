// Who does the work: a badge on each cell that is being written, and the strip of warps under the picture.
#include "ui/figure/marks/lanes.h"
#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// On a smaller cell, a badge would cover the value or the edges.
constexpr QSizeF smallestBadgedCell(26, 20);

void drawBadge(const Brush& brush, const QRectF& cell, ItemIndex item) {
    const Font font{11, Weight::DemiBold};
    const QString number = QString::number(item.value);
    QRectF badge(0, 0, std::max(laneDiameter, brush.widthOf(font, number) + 5), laneDiameter);
    badge.moveCenter(cell.topLeft() + QPointF(2, 0));
    brush.box(badge, laneDiameter / 2, Role::Card, {Role::Written, 1.2});
    brush.text(badge, number, font, Role::Written);
}

} // namespace

void drawWriters(const PassCanvas& canvas) {
    if (canvas.layout.columns.cellWidth < smallestBadgedCell.width() ||
        canvas.layout.rows.cellHeight < smallestBadgedCell.height()) {
        return;
    }
    const CostView::Overlay overlay = canvas.moment.withheld ? CostView::Overlay::None : canvas.moment.cost.overlay;
    const bool hasWideTags = overlay == CostView::Overlay::Sectors || overlay == CostView::Overlay::Warps;
    for (const auto& [index, writers] : canvas.writers) {
        const Cell& cell = canvas.figure.cells[index];
        const QRectF rect = canvas.layout.rectOf(cell.row, cell.column);
        // Below the frames, these overlays have their tags where the badge would be.
        const bool isTagged = hasWideTags && cell.row >= canvas.figure.endFramedRow;
        if (isTagged || cell.parked || !canvas.layout.showsValues(cell.row) || !canvas.isLit(index)) {
            continue;
        }
        if (writers.size() == 1) {
            drawBadge(canvas, rect, canvas.trace.events[writers.front()].item);
        } else if (canvas.queuesAt(writers) && !canvas.moment.withheld) {
            for (const EventIndex writer : writers) {
                const double start = static_cast<double>(canvas.turnOf(writer)) / canvas.costs.turns.count();
                drawBadge(canvas.moving({start, canvas.during(writer, {0, 1}).vanishes}), rect,
                          canvas.trace.events[writer].item);
            }
        }
    }
}

void drawWarpStrip(const PassCanvas& canvas) {
    const QRectF& strip = canvas.picture.strip.value();
    const auto [first, end] = canvas.framesInSight();
    // What the step costs would give away what the class is to guess.
    const CostMarks none;
    for (int frame = first; frame < end && !canvas.flow.groups.empty(); ++frame) {
        const QRectF above = canvas.layout.frameRect(frame);
        drawWarps(canvas, {above.left(), strip.top(), above.width(), strip.height()}, canvas.flow,
                  static_cast<std::size_t>(frame), canvas.moment.withheld ? none : canvas.costs, canvas.moment.cost);
    }
}

} // namespace lanescope::diagram
