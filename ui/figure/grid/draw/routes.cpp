#include "ui/figure/grid/draw/routes.h"

#include <QTransform>

#include <algorithm>
#include <cmath>
#include <vector>

namespace lanescope::diagram::grid {
namespace {

/// A route bends from one panel's line to the other's within this distance.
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

/// It bends within some width, by the second panel if `earliness` is 0 and by the first if it is 1.
QPolygonF routeRightwards(const RouteEnd& from, const RouteEnd& to, double earliness, double width) {
    const bool leavesAtEdge = from.cells.right() > from.panel.right() - 1;
    const bool entersAtEdge = to.cells.left() < to.panel.left() + 1;
    const bool descends = to.cells.center().y() > from.cells.center().y() - 1;
    const double start = leavesAtEdge ? from.cells.center().y() : descends ? from.cells.bottom() : from.cells.top();
    const bool isFromBelow = start > to.cells.center().y();
    const double end = entersAtEdge ? to.cells.center().y() : isFromBelow ? to.cells.bottom() : to.cells.top();

    QPolygonF route({{from.cells.right(), start}});
    const double latest = to.panel.left() - (entersAtEdge ? 7 : 0);
    const double right = latest - earliness * std::max(0.0, latest - from.panel.right() - width);
    const double left = std::max(from.panel.right(), right - width);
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

/// Between neighbours it only crosses their border.
QPolygonF hop(const QRectF& from, const QRectF& to) {
    const QLineF line(from.center(), to.center());
    const double share = std::min(0.3, 6 / std::max(line.length(), 1.0));
    return QPolygonF({line.pointAt(0.5 - share), line.pointAt(0.5 + share)});
}

} // namespace

QPolygonF routeBetween(const RouteEnd& from, const RouteEnd& to, std::span<const QRectF> obstacles) {
    constexpr int placesTried = 8;
    const auto within = [&](const RouteEnd& end) {
        return RouteEnd{end.cells, from.panel == to.panel ? end.cells.adjusted(-2, -2, 2, 2) : end.panel};
    };
    // Each turns one of the four directions into rightwards.
    for (const QTransform& turn :
         {QTransform(), QTransform(-1, 0, 0, 1, 0, 0), QTransform(0, 1, 1, 0, 0, 0), QTransform(0, 1, -1, 0, 0, 0)}) {
        const RouteEnd start{turn.mapRect(from.cells), turn.mapRect(within(from).panel)};
        const RouteEnd end{turn.mapRect(to.cells), turn.mapRect(within(to).panel)};
        std::vector<QPolygonF> routes;
        for (int place = 0; place <= placesTried && start.panel.right() < end.panel.left(); ++place) {
            for (const double width : {widestBend, widestBend / 3}) {
                routes.push_back(turn.inverted().map(routeRightwards(start, end, 1.0 * place / placesTried, width)));
            }
        }
        if (!routes.empty()) {
            return std::ranges::min(
                routes, {}, [&](const QPolygonF& route) { return std::round(lengthOver(route, obstacles) / 20); });
        }
    }
    return hop(from.cells, to.cells);
}

double lengthOver(const QPolygonF& way, std::span<const QRectF> obstacles) {
    double length = 0;
    for (qsizetype point = 1; point < way.size(); ++point) {
        const QLineF line(way[point - 1], way[point]);
        const int samples = static_cast<int>(line.length() / 6) + 1;
        for (int sample = 0; sample < samples; ++sample) {
            const QPointF place = line.pointAt(static_cast<double>(sample) / samples);
            const auto count =
                std::ranges::count_if(obstacles, [&](const QRectF& rect) { return rect.contains(place); });
            length += static_cast<double>(count) * line.length() / samples;
        }
    }
    return length;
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
