#include "ui/diagram/paint/route.h"

#include <QLineF>

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

constexpr int curveSegments = 10;

/// Leaves the route's last point and reaches `to` vertically, each by its own pull.
void curveTo(QPolygonF& route, QPointF to, double leavingPull, double arrivingPull) {
    const QPointF from = route.back();
    const QPointF first = from + QPointF(0, leavingPull);
    const QPointF second = to - QPointF(0, arrivingPull);
    for (int segment = 1; segment < curveSegments && std::abs(to.x() - from.x()) > 0.01; ++segment) {
        const double t = static_cast<double>(segment) / curveSegments;
        const double s = 1 - t;
        route << s * s * s * from + 3 * s * s * t * first + 3 * s * t * t * second + t * t * t * to;
    }
    route << to;
}

/// The last row in sight between two others that has a cell in the way.
std::optional<RowIndex> lastObstacle(const PassLayout& layout, const Edge& edge) {
    constexpr std::uint32_t mostRowsSearched = 64;
    const Figure& figure = *layout.figure;
    const int column = figure.cells[edge.from.cell].column;
    const std::uint32_t target = figure.cells[edge.to].row.value;
    for (std::uint32_t row = target - 1; row > edge.from.row.value; --row) {
        const bool blocked =
            !layout.rows.places[RowIndex(row)].hidden && figure.cellAt(RowIndex(row), column, afterAllSteps);
        if (blocked || target - row > mostRowsSearched)
            return RowIndex(row);
    }
    return std::nullopt;
}

} // namespace

QPolygonF routeOf(const PassLayout& layout, const Edge& edge) {
    const Cell& source = layout.figure->cells[edge.from.cell];
    const Cell& target = layout.figure->cells[edge.to];
    const QPointF junction = layout.junctionOf(target);
    if (source.parked)
        return QPolygonF({layout.junctionOf(source), junction});

    const QRectF cell = layout.rectOf(edge.from);
    if (edge.from.row >= target.row) {
        // Only a race lets a value come from the same row or a later one.
        QPolygonF route({QPointF(cell.center().x(), cell.top())});
        curveTo(route, junction, -26, 12);
        return route;
    }

    QPolygonF route({QPointF(cell.center().x(), cell.bottom())});
    if (const auto obstacle = lastObstacle(layout, edge)) {
        // Past other rows, an edge keeps to the gap between two columns.
        const double x = cell.center().x() + (junction.x() < cell.center().x() - 1 ? -0.5 : 0.5) * layout.columns.pitch;
        curveTo(route, {x, cell.bottom() + 18}, 9, 9);
        route << QPointF(x, std::max(layout.rectOf(*obstacle, 0).bottom(), route.back().y()));
    } else if (const double above = layout.rectOf(RowIndex(target.row.value - 1), 0).bottom(); above > cell.bottom()) {
        route << QPointF(cell.center().x(), above);
    }
    const double drop = junction.y() - route.back().y();
    curveTo(route, junction, 0.6 * drop, 0.35 * drop);
    return route;
}

QPointF pointAlong(const QPolygonF& route, double share) {
    double length = 0;
    for (qsizetype point = 1; point < route.size(); ++point)
        length += QLineF(route[point - 1], route[point]).length();
    double left = share * length;
    for (qsizetype point = 1; point < route.size(); ++point) {
        const QLineF segment(route[point - 1], route[point]);
        if (left < segment.length())
            return segment.pointAt(left / segment.length());
        left -= segment.length();
    }
    return route.back();
}

} // namespace lanescope::diagram
