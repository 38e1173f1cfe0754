#include "ui/figure/rows/draw/pass_canvas.h"
#include "ui/figure/rows/route.h"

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
    return !edge.address && target.parked && canvas.isPlaying(target.lastUse);
}

bool isInCurrentStep(const PassCanvas& canvas, const Edge& edge, bool andFeeders) {
    return canvas.isPlaying(canvas.figure.valueOf(edge.to).step) || (andFeeders && feedsCurrentStep(canvas, edge));
}

/// Keeps one edge of each kind for each stretch of `edgeSpacing`.
template <class Wanted>
void collectEdges(const PassCanvas& canvas, RowIndex row, Wanted wanted, std::vector<const Edge*>& edges) {
    const Figure& figure = canvas.figure;
    const PassLayout& layout = canvas.layout;
    const double bottom = layout.top + layout.rows.places[row].top;
    const int stretch = layout.columns.legible ? 1 : static_cast<int>(std::ceil(edgeSpacing / layout.columns.pitch));
    const auto [first, end] = canvas.columnsInSight(figure.bandOf(row).seamless);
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

void drawEdges(const PassCanvas& canvas, const std::vector<const Edge*>& edges, bool isCurrent, double width,
               Colour colour) {
    Stroke solid{colour, width};
    Stroke broken = dashed(colour, std::min(width, 1.5));
    if (!canvas.layout.columns.legible) {
        // Strips have many long edges, and hairlines are drawn many times faster than any other line.
        solid.width = 0;
        broken = {paled(colour, 0.4), 0, Stroke::Cap::Square};
    }
    const double arrow =
        canvas.layout.columns.pitch < edgeSpacing ? 0 : std::min(2.4 + width, canvas.layout.columns.pitch / 4);
    std::set<CellIndex> targets;
    for (const Edge* edge : edges) {
        const QPolygonF route = routeOf(canvas.layout, *edge, isCurrent);
        Stroke stroke = edge->address ? broken : solid;
        if (edge->stale && canvas.lighting == nullptr) {
            stroke.colour = Role::Problem;
        }
        if (route.front() != route.back()) {
            canvas.add(Path{route, stroke});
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
        if (arrow > 0) {
            const QPolygonF head({tip, tip + QPointF(-arrow, -1.6 * arrow), tip + QPointF(arrow, -1.6 * arrow)});
            canvas.add(Path{head, {}, colour});
        }
    }
}

/// A faint line joins the rows through which a value waits to be read.
void drawCarries(const PassCanvas& canvas, RowIndex row) {
    const Figure& figure = canvas.figure;
    const std::vector<RowIndex>& rows = figure.bandOf(row).rows;
    if (!canvas.layout.columns.legible || row.value == 0 ||
        !std::ranges::binary_search(rows, RowIndex(row.value - 1))) {
        return;
    }
    const auto [first, end] = canvas.columnsInSight(figure.bandOf(row).seamless);
    for (int column = first; column < end; ++column) {
        const std::optional<CellIndex> cell = figure.cellAt(row, column, afterAllSteps);
        if (!cell || figure.cells[*cell].row == row || figure.cells[*cell].lastRead < row) {
            continue;
        }
        const QRectF rect = canvas.layout.rectOf(row, column);
        const double x = rect.center().x();
        canvas.line({x, canvas.layout.rectOf(RowIndex(row.value - 1), column).bottom()}, {x, rect.top()},
                    {Role::Border, 1, Stroke::Cap::Square});
    }
}

/// Once a step is over, where an address came from matters only if it is all that tells the values apart.
void dropSpentAddresses(const Figure& figure, std::vector<const Edge*>& edges) {
    std::set<CellIndex> supplied;
    for (const Edge* edge : edges) {
        if (!edge->address && figure.valueOf(edge->from.cell).memory != figure.valueOf(edge->to).memory) {
            supplied.insert(edge->to);
        }
    }
    // Edges come latest first, so those into a parked address follow the one out of it.
    std::set<CellIndex> spent;
    std::erase_if(edges, [&](const Edge* edge) {
        const Cell& target = figure.cells[edge->to];
        const bool unused = target.parked && target.lastUse <= figure.valueOf(edge->to).step;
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
    for (StepIndex step = canvas.firstPlaying; canvas.isPlaying(step); ++step) {
        for (const CellIndex cell : figure.actions[step].writes) {
            rows.insert(figure.cells[cell].row);
        }
    }
    const auto wanted = [&](const Edge& edge) {
        return isInCurrentStep(canvas, edge, andFeeders) &&
               (canvas.lighting == nullptr || canvas.relationOf(edge) != Relation::None);
    };
    for (const RowIndex row : rows) {
        collectEdges(canvas, row, wanted, edges);
    }
    return edges;
}

void drawEarlierEdges(const PassCanvas& canvas) {
    const Figure& figure = canvas.figure;
    const StepIndex end = canvas.current ? canvas.firstPlaying : canvas.toCome;
    std::vector<const Edge*> edges;
    for (RowIndex row; row < figure.rows.endKey() && !canvas.future; ++row) {
        if (!canvas.inSight(row)) {
            continue;
        }
        if (figure.isReached(row, canvas.toCome)) {
            drawCarries(canvas, row);
        }
        collectEdges(
            canvas, row,
            [&](const Edge& edge) { return figure.valueOf(edge.to).step < end && !feedsCurrentStep(canvas, edge); },
            edges);
    }
    // The current edges spend addresses too, but are drawn in a later layer.
    const std::vector<const Edge*> current = currentEdges(canvas, false);
    edges.insert(edges.begin(), current.begin(), current.end());
    dropSpentAddresses(figure, edges);
    std::erase_if(edges, [&](const Edge* edge) { return canvas.isPlaying(figure.valueOf(edge->to).step); });
    drawEdges(canvas, edges, false, 1.2, paled({Role::Outline, Role::Faint, 0.7}, 1 - canvas.opacityOf(false)));
}

void drawLitEdges(const PassCanvas& canvas) {
    if (canvas.lighting == nullptr) {
        return;
    }
    for (const Relation side : {Relation::Behind, Relation::Ahead}) {
        const auto wanted = [&](const Edge& edge) {
            return canvas.relationOf(edge) == side && !isInCurrentStep(canvas, edge, true);
        };
        std::vector<const Edge*> edges;
        for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
            if (canvas.inSight(row)) {
                collectEdges(canvas, row, wanted, edges);
            }
        }
        drawEdges(canvas, edges, false, 1.8, colourOf(side));
    }
}

void drawCurrentEdges(const PassCanvas& canvas) {
    const double width = std::clamp(canvas.layout.columns.pitch / 18, 1.6, 2.6);
    std::vector<const Edge*> edges = currentEdges(canvas, true);
    const auto onward = std::stable_partition(
        edges.begin(), edges.end(), [&](const Edge* edge) { return canvas.relationOf(*edge) != Relation::Ahead; });
    drawEdges(canvas, {edges.begin(), onward}, true, width, Role::Read);
    drawEdges(canvas, {onward, edges.end()}, true, width, Role::Written);
}

} // namespace lanescope::diagram
