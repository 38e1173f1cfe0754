#pragma once

#include "ui/figure/layout/picture_layout.h"

#include <QPoint>

namespace lanescope::diagram {

// The keyboard's way to a cell. A place is a column and a row of the current pass, as x and y.

/// Absent unless the pass shows a cell there at `position`.
std::optional<Hit> hitAt(const PassLayout& pass, Position position, QPoint place);

/// The first cell that the current step writes, or else the first of all.
std::optional<QPoint> firstPlace(const PassLayout& pass, Position position);

/// The next cell along the row, or the nearest one in the next row that has any. At the edge it is `from`.
QPoint nextPlace(const PassLayout& pass, Position position, QPoint from, QPoint direction);

} // namespace lanescope::diagram
