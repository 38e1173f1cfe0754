#pragma once

#include <QLineF>
#include <QPolygonF>

#include <span>

namespace lanescope::diagram::grid {

/// Some cells, out to the middle of the gaps around them, and the panel that they are in.
struct RouteEnd {
    QRectF cells;
    QRectF panel;
};

/// From some cells to others. In either panel it keeps to the gaps between cells, so that it covers no number, and
/// between them it bends where it passes over the least.
QPolygonF routeBetween(const RouteEnd& from, const RouteEnd& to, std::span<const QRectF> obstacles);

/// About how much of a way lies over obstacles. It is zero if none does.
double lengthOver(const QPolygonF& way, std::span<const QRectF> obstacles);

/// Through some points, with its corners rounded.
QPolygonF rounded(const QPolygonF& corners, double radius);

} // namespace lanescope::diagram::grid
