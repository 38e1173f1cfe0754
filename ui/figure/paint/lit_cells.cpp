#include "ui/figure/layout/lighting.h"
#include "ui/figure/paint/pass_canvas.h"

namespace lanescope::diagram {
namespace {

/// Direction shows in greyscale too: what a value feeds has a double ring.
void paintRing(const PassCanvas& canvas, const QRectF& cell, Relation relation) {
    const QColor colour = colourOf(canvas.theme, relation);
    const double radius = std::min(5.0, cell.width() / 5);
    const bool isSubject = relation == Relation::Itself;
    const double out = isSubject ? 1.5 : 0;
    canvas.box(cell.adjusted(-out, -out, out, out), radius + out, Qt::NoBrush, QPen(colour, isSubject ? 3.2 : 2));
    if (relation == Relation::Ahead) {
        canvas.box(cell.adjusted(-2.8, -2.8, 2.8, 2.8), radius + 2.8, Qt::NoBrush, QPen(colour, 1));
    }
}

void paintBar(const PassCanvas& canvas, const QRectF& cell, Relation relation) {
    const double width = std::max(cell.width(), relation == Relation::Itself ? 4.0 : 1.5);
    const QRectF bar(cell.center().x() - width / 2, cell.top(), width, cell.height());
    canvas.painter.setRenderHint(QPainter::Antialiasing, false);
    canvas.painter.fillRect(bar, colourOf(canvas.theme, relation));
    canvas.painter.setRenderHint(QPainter::Antialiasing);
}

} // namespace

QColor colourOf(const Theme& theme, Relation relation) {
    return relation == Relation::Itself ? theme.text : relation == Relation::Ahead ? theme.written : theme.read;
}

void paintLitCells(const PassCanvas& canvas) {
    if (canvas.lighting == nullptr) {
        return;
    }
    // The subject goes last, so that no neighbour covers it.
    for (const bool subject : {false, true}) {
        for (const Spot spot : canvas.lighting->spots()) {
            const Relation relation = canvas.lighting->relationOf(spot.cell);
            if ((relation == Relation::Itself) != subject || !canvas.inSight(spot.row)) {
                continue;
            }
            if (const QRectF rect = canvas.layout.rectOf(spot); canvas.inSight(rect)) {
                (canvas.layout.showsValues(spot.row) ? paintRing : paintBar)(canvas, rect, relation);
            }
        }
    }
}

} // namespace lanescope::diagram
