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

struct Obstacle {
    QRectF rect;
    /// What each pixel of a way over it counts for.
    double weight = 1;
};

/// From some cells to others. In either panel it keeps to the gaps between cells, so that it covers no number, and
/// between them it bends, or goes round, where it passes over the least.
QPolygonF routeBetween(const RouteEnd& from, const RouteEnd& to, std::span<const Obstacle> obstacles);

/// How much of a way lies over obstacles, by their weights. It is zero if none does.
double lengthOver(const QPolygonF& way, std::span<const Obstacle> obstacles);

/// Through some points, with its corners rounded.
QPolygonF rounded(const QPolygonF& corners, double radius);

} // namespace lanescope::diagram::grid
