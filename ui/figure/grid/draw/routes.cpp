#include "ui/figure/grid/draw/routes.h"

#include <QTransform>

#include <algorithm>
#include <cmath>
#include <vector>

namespace lanescope::diagram::grid {
namespace {

/// A route bends from one panel's line to the other's within this distance.
constexpr double widestBend = 70;
constexpr double roomToSwerve = 20;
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

/// It leaves the one panel and enters the other by their tops or their bottoms, and passes between them at some level.
QPolygonF routeRound(const RouteEnd& from, const RouteEnd& to, double level) {
    const bool isAbove = level < from.panel.top();
    const auto edgeOf = [&](const QRectF& rect) { return isAbove ? rect.top() : rect.bottom(); };
    const auto isAtEdge = [&](const RouteEnd& end) { return std::abs(edgeOf(end.cells) - edgeOf(end.panel)) < 1; };
    const QPointF start(isAtEdge(from) ? from.cells.center().x() : from.cells.right(), edgeOf(from.cells));
    const QPointF corner(isAtEdge(to) ? to.cells.center().x() : to.cells.left(), edgeOf(to.cells));
    const double reach = overCorner * std::min(to.cells.width(), to.cells.height());
    QPolygonF corners({start, {start.x(), level}, {corner.x(), level}, corner});
    return rounded(corners << corner + QPointF(isAtEdge(to) ? 0 : reach, isAbove ? reach : -reach), 9);
}

/// As a route to the right does, but it swerves to pass an obstacle between the panels at some level.
QPolygonF routePast(const RouteEnd& from, const RouteEnd& to, const QRectF& obstacle, double level) {
    const QRectF lane(obstacle.left(), level - 0.5, obstacle.width(), 1);
    QPolygonF route = routeRightwards(from, {lane, lane}, 0, widestBend);
    return route << routeRightwards({lane, lane}, to, 1, widestBend);
}

/// Just clear of both panels, and of each obstacle between them that reaches further.
std::vector<double> levelsRound(const QRectF& both, const QTransform& turn, std::span<const Obstacle> obstacles) {
    std::vector<double> levels{both.bottom() + 11, both.top() - 11, both.bottom() + 5, both.top() - 5};
    for (const Obstacle& obstacle : obstacles) {
        const QRectF rect = turn.mapRect(obstacle.rect);
        for (const double level : {rect.bottom() + 5, rect.top() - 5}) {
            if (rect.intersects(both.adjusted(0, -11, 0, 11)) &&
                (level > both.bottom() + 5 || level < both.top() - 5)) {
                levels.push_back(level);
            }
        }
    }
    return levels;
}

/// The share of a line that lies in a rectangle.
double shareWithin(const QLineF& line, const QRectF& rect) {
    double enters = 0;
    double leaves = 1;
    const auto clip = [&](double start, double change, double low, double high) {
        if (change == 0) {
            leaves = start < low || start > high ? 0 : leaves;
            return;
        }
        enters = std::max(enters, std::min((low - start) / change, (high - start) / change));
        leaves = std::min(leaves, std::max((low - start) / change, (high - start) / change));
    };
    clip(line.x1(), line.dx(), rect.left(), rect.right());
    clip(line.y1(), line.dy(), rect.top(), rect.bottom());
    return std::max(0.0, leaves - enters);
}

/// Its ends have been turned so that it goes to the right. The obstacles and the route have not.
QPolygonF bestRoute(const RouteEnd& start, const RouteEnd& end, const QTransform& turn,
                    std::span<const Obstacle> obstacles, bool mayGoRound) {
    constexpr int placesTried = 8;
    QPolygonF best;
    double leastCost = HUGE_VAL;
    const auto consider = [&](const QPolygonF& turned, double detour) {
        if (detour >= leastCost) {
            return;
        }
        QPolygonF route = turn.inverted().map(turned);
        if (const double cost = detour + std::round(lengthOver(route, obstacles) / 20); cost < leastCost) {
            leastCost = cost;
            best = std::move(route);
        }
    };
    const auto detourAt = [&](double level) {
        const double aside = std::abs(level - start.cells.center().y()) + std::abs(level - end.cells.center().y());
        return 1 + std::round(aside / 30) / 5;
    };
    for (int place = 0; place <= placesTried; ++place) {
        for (const double width : {widestBend, widestBend / 3}) {
            consider(routeRightwards(start, end, 1.0 * place / placesTried, width), 0);
        }
    }
    for (const double level :
         mayGoRound ? levelsRound(start.panel | end.panel, turn, obstacles) : std::vector<double>()) {
        consider(routeRound(start, end, level), detourAt(level));
    }
    for (const Obstacle& obstacle : obstacles) {
        const QRectF rect = turn.mapRect(obstacle.rect);
        if (rect.left() < start.panel.right() + roomToSwerve || rect.right() > end.panel.left() - roomToSwerve) {
            continue;
        }
        for (const double level : {rect.bottom() + 6, rect.top() - 6}) {
            consider(routePast(start, end, rect, level), detourAt(level));
        }
    }
    return best;
}

/// Between neighbours it only crosses their border.
QPolygonF hop(const QRectF& from, const QRectF& to) {
    const QLineF line(from.center(), to.center());
    const double share = std::min(0.3, 6 / std::max(line.length(), 1.0));
    return QPolygonF({line.pointAt(0.5 - share), line.pointAt(0.5 + share)});
}

} // namespace

QPolygonF routeBetween(const RouteEnd& from, const RouteEnd& to, std::span<const Obstacle> obstacles) {
    const auto within = [&](const RouteEnd& end) {
        return RouteEnd{end.cells, from.panel == to.panel ? end.cells.adjusted(-2, -2, 2, 2) : end.panel};
    };
    // Each turns one of the four directions into rightwards.
    for (const QTransform& turn :
         {QTransform(), QTransform(-1, 0, 0, 1, 0, 0), QTransform(0, 1, 1, 0, 0, 0), QTransform(0, 1, -1, 0, 0, 0)}) {
        const RouteEnd start{turn.mapRect(from.cells), turn.mapRect(within(from).panel)};
        const RouteEnd end{turn.mapRect(to.cells), turn.mapRect(within(to).panel)};
        if (start.panel.right() < end.panel.left()) {
            return bestRoute(start, end, turn, obstacles, from.panel != to.panel);
        }
    }
    return hop(from.cells, to.cells);
}

double lengthOver(const QPolygonF& way, std::span<const Obstacle> obstacles) {
    double length = 0;
    for (qsizetype point = 1; point < way.size(); ++point) {
        const QLineF line(way[point - 1], way[point]);
        for (const Obstacle& obstacle : obstacles) {
            const double share = shareWithin(line, obstacle.rect);
            length += share > 0 ? obstacle.weight * share * line.length() : 0;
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
