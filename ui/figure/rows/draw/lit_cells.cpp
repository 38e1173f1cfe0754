#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Direction shows in greyscale too: what a value feeds has a double ring.
void drawRing(const PassCanvas& canvas, const QRectF& cell, Relation relation) {
    const Colour colour = colourOf(relation);
    const double radius = std::min(5.0, cell.width() / 5);
    const bool isSubject = relation == Relation::Itself;
    const double out = isSubject ? 1.5 : 0;
    canvas.box(cell.adjusted(-out, -out, out, out), radius + out, {}, {colour, isSubject ? 3.2 : 2});
    if (relation == Relation::Ahead) {
        canvas.box(cell.adjusted(-2.8, -2.8, 2.8, 2.8), radius + 2.8, {}, {colour, 1});
    }
}

void drawBar(const PassCanvas& canvas, const QRectF& cell, Relation relation) {
    const double width = std::max(cell.width(), relation == Relation::Itself ? 4.0 : 1.5);
    const QRectF bar(cell.center().x() - width / 2, cell.top(), width, cell.height());
    canvas.add(Box{.rect = bar, .fill = colourOf(relation), .crisp = true});
}

} // namespace

Role colourOf(Relation relation) {
    return relation == Relation::Itself ? Role::Text : relation == Relation::Ahead ? Role::Written : Role::Read;
}

void drawLitCells(const PassCanvas& canvas) {
    // The subject goes last, so that no neighbour covers it.
    for (const bool subject : {false, true}) {
        for (const Spot spot : canvas.litSpots) {
            const Relation relation =
                std::max(canvas.lighting->values[canvas.figure.cells[spot.cell].value], Relation::Behind);
            if ((relation == Relation::Itself) != subject || !canvas.inSight(spot.row)) {
                continue;
            }
            if (const QRectF rect = canvas.layout.rectOf(spot); canvas.inSight(rect)) {
                (canvas.layout.showsValues(spot.row) ? drawRing : drawBar)(canvas, rect, relation);
            }
        }
    }
}

} // namespace lanescope::diagram
