#include "ui/figure/paint/edges.h"

#include "ui/figure/paint/route.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace lanescope::diagram {
namespace {

/// Edges closer together than this, in pixels, cannot be told apart.
constexpr double edgeSpacing = 9;

/// Whether an edge brought a parked value that the current step uses up.
bool feedsCurrentStep(const PassCanvas& canvas, const Edge& edge) {
    const Cell& target = canvas.figure.cells[edge.to];
    return !edge.address && target.parked && target.lastUse == canvas.current;
}

bool isInCurrentStep(const PassCanvas& canvas, const Edge& edge, bool andFeeders) {
    return canvas.figure.cells[edge.to].step == canvas.current || (andFeeders && feedsCurrentStep(canvas, edge));
}

bool isLitEdge(const PassCanvas& canvas, const Edge& edge) {
    return canvas.lighting->relationOf(edge) != Relation::None;
}

/// Keeps one edge of each kind for each stretch of `edgeSpacing`.
template <class Wanted>
void collectEdges(const PassCanvas& canvas, RowIndex row, Wanted wanted, std::vector<const Edge*>& edges) {
    const Figure& figure = canvas.figure;
    const PassLayout& layout = canvas.layout;
    const double bottom = layout.top + layout.rows.places[row].top;
    const int stretch = layout.columns.legible ? 1 : static_cast<int>(std::ceil(edgeSpacing / layout.columns.pitch));
    const auto [first, end] = canvas.columnsInSight(figure.memoryOf(row).seamless);
    std::set<std::tuple<int, bool, bool, RowIndex>> taken;
    for (const Edge& edge : figure.rows[row].edges) {
        const int from = figure.cells[edge.from.cell].column;
        const int to = figure.cells[edge.to].column;
        // An edge with neither end in sight tells nothing.
        if (((from < first || from >= end) && (to < first || to >= end)) || !wanted(edge)) {
            continue;
        }
        const double top = layout.top + layout.rows.places[edge.from.row].top;
        if (!canvas.inSight(std::min(top, bottom), std::max(top, bottom))) {
            continue;
        }
        if (stretch == 1 || taken.emplace(from / stretch, from == to, edge.address, edge.from.row).second) {
            edges.push_back(&edge);
        }
    }
}

void paintEdges(const PassCanvas& canvas, const std::vector<const Edge*>& edges, bool isCurrent, double width,
                const QColor& colour) {
    QPainter& painter = canvas.painter;
    QPen solid(colour, width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    QPen dashed = dashedPen(colour, std::min(width, 1.5));
    if (!canvas.layout.columns.legible) {
        // Strips have many long edges, and Qt draws hairlines many times faster than any other line.
        solid.setWidth(0);
        dashed = QPen(blend(colour, canvas.theme.card, 0.4), 0);
    }
    const double arrow =
        canvas.layout.columns.pitch < edgeSpacing ? 0 : std::min(2.4 + width, canvas.layout.columns.pitch / 4);
    std::set<CellIndex> targets;
    for (const Edge* edge : edges) {
        const QPolygonF route = routeOf(canvas.layout, *edge, isCurrent);
        QPen pen = edge->address ? dashed : solid;
        if (edge->stale && canvas.lighting == nullptr) {
            pen.setColor(canvas.theme.problem);
        }
        painter.setPen(pen);
        if (route.front() != route.back()) {
            painter.drawPolyline(route);
        }
        if (!canvas.figure.cells[edge->to].parked) {
            targets.insert(edge->to);
        }
    }
    for (const CellIndex target : targets) {
        const Cell& cell = canvas.figure.cells[target];
        const QPointF junction = meetingPoint(canvas.layout, cell, isCurrent);
        const QPointF tip(junction.x(), canvas.layout.rectOf(cell.row, cell.column).top() - 0.5);
        canvas.line(junction, tip - QPointF(0, arrow), solid);
        if (arrow == 0) {
            continue;
        }
        const std::array corners{tip, tip + QPointF(-arrow, -1.6 * arrow), tip + QPointF(arrow, -1.6 * arrow)};
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawConvexPolygon(corners.data(), static_cast<int>(corners.size()));
    }
}

/// A faint line joins the rows through which a value waits to be read.
void paintCarries(const PassCanvas& canvas, RowIndex row) {
    const Figure& figure = canvas.figure;
    const std::vector<RowIndex>& rows = figure.memoryOf(row).rows;
    if (!canvas.layout.columns.legible || row.value == 0 ||
        !std::ranges::binary_search(rows, RowIndex(row.value - 1))) {
        return;
    }
    const auto [first, end] = canvas.columnsInSight(figure.memoryOf(row).seamless);
    for (int column = first; column < end; ++column) {
        const std::optional<CellIndex> cell = figure.cellAt(row, column, afterAllSteps);
        if (!cell || figure.cells[*cell].row == row || figure.cells[*cell].lastRead < row) {
            continue;
        }
        const QRectF rect = canvas.layout.rectOf(row, column);
        const double x = rect.center().x();
        canvas.line({x, canvas.layout.rectOf(RowIndex(row.value - 1), column).bottom()}, {x, rect.top()},
                    QPen(canvas.theme.border, 1));
    }
}

/// Once a step is over, where an address came from matters only if it is all that tells the values apart.
void dropSpentAddresses(const Figure& figure, std::vector<const Edge*>& edges) {
    std::set<CellIndex> supplied;
    for (const Edge* edge : edges) {
        if (!edge->address && figure.cells[edge->from.cell].memory != figure.cells[edge->to].memory) {
            supplied.insert(edge->to);
        }
    }
    // Edges come latest first, so those into a parked address follow the one out of it.
    std::set<CellIndex> spent;
    std::erase_if(edges, [&](const Edge* edge) {
        const Cell& target = figure.cells[edge->to];
        const bool unused = target.parked && target.lastUse <= target.step;
        const bool drop = unused || (edge->address && (supplied.contains(edge->to) || spent.contains(edge->to)));
        if (drop && figure.cells[edge->from.cell].parked) {
            spent.insert(edge->from.cell);
        }
        return drop;
    });
}

} // namespace

std::vector<const Edge*> currentEdges(const PassCanvas& canvas, bool andFeeders) {
    std::vector<const Edge*> edges;
    if (!canvas.current) {
        return edges;
    }
    const Figure& figure = canvas.figure;
    std::set<RowIndex> rows;
    for (const CellIndex cell : figure.actions[*canvas.current].writes) {
        rows.insert(figure.cells[cell].row);
    }
    const auto wanted = [&](const Edge& edge) {
        return isInCurrentStep(canvas, edge, andFeeders) && (canvas.lighting == nullptr || isLitEdge(canvas, edge));
    };
    for (const RowIndex row : rows) {
        collectEdges(canvas, row, wanted, edges);
    }
    return edges;
}

void paintEarlierEdges(const PassCanvas& canvas) {
    const Figure& figure = canvas.figure;
    const StepIndex end = canvas.current.value_or(canvas.toCome);
    std::vector<const Edge*> edges;
    for (RowIndex row; row < figure.rows.endKey() && !canvas.future; ++row) {
        if (!canvas.inSight(row)) {
            continue;
        }
        if (figure.isReached(row, canvas.toCome)) {
            paintCarries(canvas, row);
        }
        collectEdges(
            canvas, row,
            [&](const Edge& edge) { return figure.cells[edge.to].step < end && !feedsCurrentStep(canvas, edge); },
            edges);
    }
    // The current edges spend addresses too, but are painted in a later layer.
    const std::vector<const Edge*> current = currentEdges(canvas, false);
    edges.insert(edges.begin(), current.begin(), current.end());
    dropSpentAddresses(figure, edges);
    std::erase_if(edges, [&](const Edge* edge) { return figure.cells[edge->to].step == canvas.current; });
    const QColor colour = blend(canvas.theme.outline, canvas.theme.faint, 0.7);
    paintEdges(canvas, edges, false, 1.2, blend(canvas.theme.card, colour, canvas.opacityOf(false)));
}

void paintLitEdges(const PassCanvas& canvas) {
    if (canvas.lighting == nullptr) {
        return;
    }
    for (const Relation side : {Relation::Behind, Relation::Ahead}) {
        const auto wanted = [&](const Edge& edge) {
            return canvas.lighting->relationOf(edge) == side && !isInCurrentStep(canvas, edge, true);
        };
        std::vector<const Edge*> edges;
        for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
            if (canvas.inSight(row)) {
                collectEdges(canvas, row, wanted, edges);
            }
        }
        paintEdges(canvas, edges, false, 1.8, colourOf(canvas.theme, side));
    }
}

void paintCurrentEdges(const PassCanvas& canvas) {
    const double width = std::clamp(canvas.layout.columns.pitch / 18, 1.6, 2.6);
    std::vector<const Edge*> edges = currentEdges(canvas, true);
    const auto onward = std::stable_partition(edges.begin(), edges.end(), [&](const Edge* edge) {
        return canvas.lighting == nullptr || canvas.lighting->relationOf(*edge) != Relation::Ahead;
    });
    paintEdges(canvas, {edges.begin(), onward}, true, width, canvas.theme.read);
    paintEdges(canvas, {onward, edges.end()}, true, width, canvas.theme.written);
}

} // namespace lanescope::diagram
