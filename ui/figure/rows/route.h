#pragma once

#include "ui/figure/rows/pass_layout.h"

#include <QPolygonF>

namespace lanescope::diagram {

/// Where the edges into a cell come together. Those of earlier steps have no operator to meet at, so they use the
/// whole gap between the rows.
QPointF meetingPoint(const PassLayout& layout, const Cell& cell, bool isCurrent);

/// The way from an edge's source to its meeting point.
QPolygonF routeOf(const PassLayout& layout, const Edge& edge, bool isCurrent);

} // namespace lanescope::diagram
