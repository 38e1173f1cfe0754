#include "ui/figure/flow/cell_text.h"
#include "ui/figure/paint/edges.h"
#include "ui/figure/paint/route.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

/// The result leaves its operator at this phase.
constexpr double leavingPhase = 0.65;

/// How far a movement that lasts from one phase to another has come, with a soft start and stop.
double progress(double phase, double from, double to) {
    const double t = std::clamp((phase - from) / (to - from), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

QString oneLine(const std::string& text) {
    return text.empty() ? "?" : QString::fromStdString(text).replace(u'\n', u' ');
}

void paintToken(const PassCanvas& canvas, QPointF centre, const std::string& text, const QColor& colour) {
    if (canvas.layout.columns.legible) {
        const QFont font = canvas.theme.font(canvas.layout.columns.pitch < 1.5 * legiblePitch(canvas.figure) ? 11 : 14,
                                             QFont::DemiBold);
        canvas.pill(centre, oneLine(text), font, canvas.theme.textOnAccent, colour, QPen(canvas.theme.card, 1));
    } else {
        canvas.painter.fillRect(QRectF(centre - QPointF(2, 2), QSizeF(4, 4)), colour);
    }
}

/// What the device read, which after a race may not be what the cell shows.
std::string carriedText(const PassCanvas& canvas, const Edge& edge) {
    const Cell& source = canvas.figure.cells[edge.from.cell];
    if (edge.load && source.content != Cell::Content::Unset) {
        const Event& load = canvas.trace.events[*edge.load];
        const Site& site = canvas.recording.program->sites[load.site];
        if (site.type.bytes <= canvas.figure.memories[source.memory].element.bytes) {
            return shortText(site.type, canvas.trace.valueOf(load, site));
        }
    }
    return cellText(canvas.figure, source);
}

void paintOperator(const PassCanvas& canvas, const Cell& cell, SiteId operation) {
    const double room = canvas.layout.columns.pitch - 2;
    QString symbol =
        QString::fromStdString(symbolOf(canvas.recording.plan, canvas.recording.program->sites[operation]));
    // Between close rows, a large mark would cover the barrier above it and the arrowhead below.
    const double rise = canvas.layout.rectOf(cell.row, cell.column).top() - canvas.layout.junctionOf(cell).y();
    const QFont font = canvas.theme.font(symbol.size() == 1 && room > 30 && rise > 16.5 ? 14 : 11, QFont::Bold);
    if (pillSize(font, symbol).width() > room + 4) {
        symbol = "ƒ";
    }
    const bool works = canvas.phase > meetingPhase - 0.05 && canvas.phase < leavingPhase + 0.05;
    const Theme& theme = canvas.theme;
    canvas.pill(canvas.layout.junctionOf(cell), symbol, font, works ? theme.textOnAccent : theme.read,
                works ? theme.read : theme.card, QPen(theme.read, 2));
}

void paintOperands(const PassCanvas& canvas) {
    for (const Edge* edge : currentEdges(canvas, false)) {
        // What an atomic finds is another's result. Only values that were waiting already stay in sight.
        if (const Cell& from = canvas.figure.cells[edge->from.cell];
            canvas.withheld && (!from.parked || from.step == canvas.current)) {
            continue;
        }
        const Cell& target = canvas.figure.cells[edge->to];
        const bool meets =
            target.operation || target.parked || edge->address || canvas.figure.rows[target.row].collective;
        const double end = meets ? meetingPhase : arrivalPhase;
        if (canvas.phase >= end + (meets && !target.parked ? 0 : 0.1)) {
            continue;
        }
        QPolygonF route = routeOf(canvas.layout, *edge, true);
        if (const QPointF start = canvas.layout.rectOf(edge->from).center();
            !canvas.figure.cells[edge->from.cell].parked && start.x() == route.front().x()) {
            route.prepend(start);
        }
        if (!meets) {
            route << canvas.layout.rectOf(target.row, target.column).center();
        }
        // An operand from straight above waits, to let those that come from the side go by.
        const bool waits = meets && canvas.figure.rows[target.row].reach > 0 &&
                           canvas.figure.cells[edge->from.cell].column == target.column;
        paintToken(canvas, pointAlong(route, progress(canvas.phase, waits ? 0.6 * end : 0, end)),
                   carriedText(canvas, *edge), edge->address ? canvas.theme.mutedText : canvas.theme.read);
    }
}

void paintOperators(const PassCanvas& canvas, StepIndex step) {
    for (const CellIndex index : canvas.figure.actions[step].writes) {
        const Cell& cell = canvas.figure.cells[index];
        const Row& row = canvas.figure.rows[cell.row];
        if (canvas.isLit(index) && cell.operation && row.hasJunctions && !row.collective &&
            !(cell.parked && canvas.phase >= leavingPhase) &&
            canvas.inSight(canvas.layout.rectOf(cell.row, cell.column))) {
            paintOperator(canvas, cell, *cell.operation);
        }
    }
}

void paintResults(const PassCanvas& canvas, StepIndex step) {
    for (const CellIndex index : canvas.figure.actions[step].writes) {
        const Cell& cell = canvas.figure.cells[index];
        const QRectF rect = canvas.layout.rectOf(cell.row, cell.column);
        const bool collective = canvas.figure.rows[cell.row].collective.has_value();
        if (!canvas.isLit(index) || !canvas.inSight(rect) || (cell.parked && canvas.phase >= leavingPhase)) {
            continue;
        }

        if ((cell.operation || collective) && canvas.phase >= leavingPhase && canvas.phase < arrivalPhase + 0.1) {
            const QLineF drop(canvas.layout.junctionOf(cell), rect.center());
            paintToken(canvas, drop.pointAt(progress(canvas.phase, leavingPhase, arrivalPhase)),
                       cellText(canvas.figure, cell), canvas.theme.written);
        }
    }
}

/// Values that wait above one cell stand side by side.
void paintParked(const PassCanvas& canvas, StepIndex step) {
    const Figure& figure = canvas.figure;
    const RowIndex row = figure.actions[step].row;
    // Whatever waits now was parked for this row or the next.
    const auto first =
        std::ranges::partition_point(figure.parked, [&](CellIndex cell) { return figure.cells[cell].row < row; });
    std::map<int, std::vector<const Cell*>> waiting;
    for (auto index = first; index != figure.parked.end() && figure.cells[*index].step <= step; ++index) {
        const Cell& cell = figure.cells[*index];
        if (canvas.isLit(*index) && (cell.step == step ? canvas.phase >= leavingPhase : cell.lastUse > step)) {
            waiting[cell.column].push_back(&cell);
        }
    }
    for (const auto& [column, cells] : waiting) {
        for (std::size_t place = 0; place < cells.size(); ++place) {
            const Cell& cell = *cells[place];
            const double share = (static_cast<double>(place) + 0.5) / static_cast<double>(cells.size()) - 0.5;
            const QPointF centre = canvas.layout.junctionOf(cell) + QPointF(share * canvas.layout.columns.pitch, 0);
            if (canvas.picture.plot.contains(centre)) {
                paintToken(canvas, centre, cellText(figure, cell),
                           cell.step == step ? canvas.theme.written : canvas.theme.barrier);
            }
        }
    }
}

void paintOutcomes(const PassCanvas& canvas, StepIndex step) {
    const QFont font = canvas.theme.font(11, QFont::Bold);
    for (const Reading& reading : canvas.figure.actions[step].readings) {
        const QRectF rect = canvas.layout.rectOf(reading.spot);
        if (!reading.outcome || !canvas.inSight(rect) || canvas.phase < 0.3) {
            continue;
        }
        canvas.pill({rect.center().x(), rect.bottom() + 5}, *reading.outcome ? "✓" : "✗", font,
                    canvas.theme.textOnAccent, *reading.outcome ? canvas.theme.verified : canvas.theme.faint,
                    Qt::NoPen);
    }
}

void paintCollective(const PassCanvas& canvas, RowIndex row, const Site& site) {
    const Figure& figure = canvas.figure;
    const std::size_t size = canvas.groupSize();
    const std::size_t width =
        site.scope == Scope::SubGroup && canvas.trace.subGroupWidth > 0 ? canvas.trace.subGroupWidth : size;
    std::map<std::pair<GroupIndex, std::size_t>, QRectF> boxes;
    bool isCurrent = false;
    for (const CellIndex index : figure.actions[figure.rows[row].step].writes) {
        const Cell& cell = figure.cells[index];
        if (cell.row != row || !cell.event) {
            continue;
        }
        const Event& event = canvas.trace.events[*cell.event];
        const QRectF rect = canvas.layout.rectOf(row, cell.column);
        boxes[{event.group, event.item.value / width}] |=
            QRectF(rect.left(), canvas.layout.junctionOf(cell).y() - 9, rect.width(), 18);
        isCurrent |= cell.step == canvas.current;
    }
    const QFont font = canvas.theme.codeFont(11, QFont::DemiBold);
    const QString name = QString::fromStdString(site.operation);
    for (const auto& [lanes, box] : boxes) {
        if (!canvas.inSight(box)) {
            continue;
        }
        canvas.box(box, 5, isCurrent ? canvas.theme.readFill : canvas.theme.card,
                   QPen(isCurrent ? canvas.theme.read : canvas.theme.outline, isCurrent ? 2 : 1));
        const QRectF seen = box.intersected(canvas.picture.plot).adjusted(3, 0, -3, 0);
        // Dropping words from the front: "sub_group_scan_exclusive_add", ..., "exclusive_add", "add".
        QString words = name;
        while (textWidth(font, words) > seen.width() && words.contains(u'_')) {
            words = words.section(u'_', words.startsWith("sub_group") || words.startsWith("work_group") ? 2 : 1);
        }
        if (textWidth(font, words) <= seen.width()) {
            canvas.text(seen, words, font, isCurrent ? canvas.theme.read : canvas.theme.mutedText);
        }
    }
}

} // namespace

void paintCollectives(const PassCanvas& canvas) {
    for (RowIndex index; index < canvas.figure.rows.endKey(); ++index) {
        const Row& row = canvas.figure.rows[index];
        if (row.collective && row.step < canvas.toCome && canvas.inSight(index)) {
            paintCollective(canvas, index, canvas.recording.program->sites[*row.collective]);
        }
    }
}

void paintTravellers(const PassCanvas& canvas) {
    if (!canvas.current) {
        return;
    }
    if (canvas.layout.columns.legible) {
        paintOperators(canvas, *canvas.current);
    }
    if (canvas.phase < 1) {
        paintOperands(canvas);
    }
    if (!canvas.layout.columns.legible) {
        return;
    }
    paintResults(canvas, *canvas.current);
    paintParked(canvas, *canvas.current);
    paintOutcomes(canvas, *canvas.current);
}

} // namespace lanescope::diagram
