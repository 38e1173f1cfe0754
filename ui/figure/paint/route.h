#pragma once

#include "ui/figure/layout/pass_layout.h"

#include <QPolygonF>

namespace lanescope::diagram {

/// By this phase operands have met at their operator, and by the next the result has reached its cell.
inline constexpr double meetingPhase = 0.55;
inline constexpr double arrivalPhase = 0.85;

/// Where the edges into a cell come together. Those of earlier steps have no operator to meet at, so they use the
/// whole gap between the rows.
QPointF meetingPoint(const PassLayout& layout, const Cell& cell, bool isCurrent);

/// The way from an edge's source to its meeting point.
QPolygonF routeOf(const PassLayout& layout, const Edge& edge, bool isCurrent);

/// The point that is a share of the way along a route, by length.
QPointF pointAlong(const QPolygonF& route, double share);

} // namespace lanescope::diagram
