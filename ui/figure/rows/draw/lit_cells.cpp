#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {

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
                drawLitCell(canvas, rect, relation, canvas.layout.showsValues(spot.row));
            }
        }
    }
}

} // namespace lanescope::diagram
