#include "ui/figure/rows/route.h"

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

/// The middle of the first cell that lies straight below an edge's source, in a row between its ends.
std::optional<double> obstacleOf(const PassLayout& layout, const Edge& edge) {
    constexpr std::uint32_t mostRowsSearched = 64;
    const Figure& figure = *layout.figure;
    const double x = layout.rectOf(edge.from).center().x();
    const RowIndex target = figure.cells[edge.to].row;
    if (target.value - edge.from.row.value > mostRowsSearched) {
        return layout.rows.places[edge.from.row].hidden ? std::nullopt : std::optional(x);
    }
    for (RowIndex row(edge.from.row.value + 1); row < target; ++row) {
        // Rows with and without gaps between the frames have their columns in different places.
        const int column = layout.columns.columnAt(x, figure.bandOf(row).seamless);
        if (!layout.rows.places[row].hidden && figure.cellAt(row, column, afterAllSteps)) {
            return layout.centreOf(row, column);
        }
    }
    return std::nullopt;
}

} // namespace

QPointF meetingPoint(const PassLayout& layout, const Cell& cell, bool isCurrent) {
    constexpr double arrowRoom = 8;
    const Row& row = layout.figure->rows[cell.row];
    const QPointF junction = layout.junctionOf(cell);
    if (row.collective || (row.hasJunctions && (isCurrent || cell.row == layout.figure->endFramedRow))) {
        return junction;
    }
    return {junction.x(), layout.rectOf(cell.row, cell.column).top() - arrowRoom};
}

QPolygonF routeOf(const PassLayout& layout, const Edge& edge, bool isCurrent) {
    const Cell& source = layout.figure->cells[edge.from.cell];
    const Cell& target = layout.figure->cells[edge.to];
    const QPointF end = meetingPoint(layout, target, isCurrent);
    if (source.parked) {
        return QPolygonF({meetingPoint(layout, source, isCurrent), end});
    }

    const QRectF cell = layout.rectOf(edge.from);
    if (edge.from.row >= target.row) {
        // The device ran the writer first, although its step comes no earlier.
        QPolygonF route({QPointF(cell.center().x(), cell.top())});
        curveTo(route, end, -26, 12);
        return route;
    }

    if (const double across = cell.center().x() - end.x(); std::abs(across) > layout.viewWidth) {
        // Many such edges would lie flat on top of each other, so only their last stretch is drawn.
        const double run = std::clamp(0.6 * layout.columns.pitch, 12.0, 36.0);
        return QPolygonF({QPointF(end.x() + std::copysign(run, across), end.y() - 0.2 * run), end});
    }

    QPolygonF route({QPointF(cell.center().x(), cell.bottom())});
    if (const std::optional<double> obstacle = obstacleOf(layout, edge)) {
        // Past other rows, an edge keeps to the gap between two columns.
        const double side = end.x() < *obstacle - 1 ? -0.5 : 0.5;
        curveTo(route, {*obstacle + side * layout.columns.pitch, cell.bottom() + 10}, 6, 6);
    }
    if (const double above = layout.rectOf(RowIndex(target.row.value - 1), 0).bottom(); above > route.back().y()) {
        route << QPointF(route.back().x(), above);
    }
    // A bundle of flat edges would merge with the barrier, so they cross that first.
    if (layout.figure->rows[target.row].bundle >= 3 && end.y() - route.back().y() > 3 * layout.rows.clearance) {
        route << route.back() + QPointF(0, layout.rows.clearance + 1);
    }
    // The flatter an edge, the straighter, so that its neighbours stay apart from it.
    const double drop = end.y() - route.back().y();
    const double pull = drop * std::clamp(1.2 * drop / (std::abs(end.x() - route.back().x()) + 1), 0.25, 0.5);
    curveTo(route, end, pull, 0.8 * pull);
    return route;
}

} // namespace lanescope::diagram
