#pragma once

#include <QLineF>
#include <QPolygonF>

namespace lanescope::diagram::grid {

/// Some cells, out to the middle of the gaps around them, and the panel that they are in.
struct RouteEnd {
    QRectF cells;
    QRectF panel;
};

/// From some cells to others. In either panel it keeps to the gaps between cells, so that it covers no number.
QPolygonF routeBetween(const RouteEnd& from, const RouteEnd& to);

/// Through some points, with its corners rounded.
QPolygonF rounded(const QPolygonF& corners, double radius);

} // namespace lanescope::diagram::grid
