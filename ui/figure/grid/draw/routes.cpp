#include "ui/figure/grid/draw/routes.h"

#include <QTransform>

#include <algorithm>
#include <cmath>

namespace lanescope::diagram::grid {
namespace {

/// A route bends from one panel's line to the other's within this distance of the second.
constexpr double widestBend = 70;
/// How far an arrow reaches over the corner of its cell.
constexpr double overCorner = 0.2;

void addCurve(QPolygonF& route, QPointF first, QPointF second, QPointF to) {
    constexpr int segments = 12;
    const QPointF from = route.back();
    for (int segment = 1; segment <= segments; ++segment) {
        const double after = static_cast<double>(segment) / segments;
        const double before = 1 - after;
        route << before * before * (before * from + 3 * after * first) +
                     after * after * (3 * before * second + after * to);
    }
}

QPolygonF routeRightwards(const RouteEnd& from, const RouteEnd& to) {
    const bool leavesAtEdge = from.cells.right() > from.panel.right() - 1;
    const bool entersAtEdge = to.cells.left() < to.panel.left() + 1;
    const bool descends = to.cells.center().y() > from.cells.center().y() - 1;
    const double start = leavesAtEdge ? from.cells.center().y() : descends ? from.cells.bottom() : from.cells.top();
    const bool isFromBelow = start > to.cells.center().y();
    const double end = entersAtEdge ? to.cells.center().y() : isFromBelow ? to.cells.bottom() : to.cells.top();

    QPolygonF route({{from.cells.right(), start}});
    const double right = to.panel.left() - (entersAtEdge ? 7 : 0);
    const double left = std::max(from.panel.right(), right - widestBend);
    route << QPointF(left, start);
    addCurve(route, {(left + right) / 2, start}, {(left + right) / 2, end}, {right, end});
    if (entersAtEdge) {
        return route << QPointF(to.cells.left() + 1, end);
    }
    const double reach = overCorner * std::min(to.cells.width(), to.cells.height());
    const QPointF corner(to.cells.left(), end);
    route << QPointF(std::max(right, corner.x() - 2 * reach), end);
    addCurve(route, corner, corner, corner + QPointF(reach, isFromBelow ? -reach : reach));
    return route;
}

/// Within one panel, it is a short hop from the one cell's edge to the other's.
QPolygonF hop(const QRectF& from, const QRectF& to) {
    const QLineF line(from.center(), to.center());
    const double share = std::min(0.4, 0.32 * std::min(to.width(), to.height()) / std::max(line.length(), 1.0));
    const QPointF aside = QPointF(line.dy(), -line.dx()) * std::min(0.2, 14 / std::max(line.length(), 1.0));
    QPolygonF route({line.pointAt(share)});
    addCurve(route, line.pointAt(0.4) + aside, line.pointAt(0.6) + aside, line.pointAt(1 - share));
    return route;
}

} // namespace

QPolygonF routeBetween(const RouteEnd& from, const RouteEnd& to) {
    // Each turns one of the four directions into rightwards.
    for (const QTransform& turn :
         {QTransform(), QTransform(-1, 0, 0, 1, 0, 0), QTransform(0, 1, 1, 0, 0, 0), QTransform(0, 1, -1, 0, 0, 0)}) {
        const RouteEnd start{turn.mapRect(from.cells), turn.mapRect(from.panel)};
        const RouteEnd end{turn.mapRect(to.cells), turn.mapRect(to.panel)};
        if (start.panel.right() < end.panel.left()) {
            return turn.inverted().map(routeRightwards(start, end));
        }
    }
    return hop(from.cells, to.cells);
}

QPolygonF rounded(const QPolygonF& corners, double radius) {
    QPolygonF route({corners.front()});
    for (qsizetype index = 1; index + 1 < corners.size(); ++index) {
        const auto towards = [&](QPointF other) {
            const QLineF line(corners[index], other);
            return line.pointAt(std::min(0.5, radius / std::max(line.length(), 1.0)));
        };
        route << towards(corners[index - 1]);
        addCurve(route, corners[index], corners[index], towards(corners[index + 1]));
    }
    return route << corners.back();
}

} // namespace lanescope::diagram::grid
