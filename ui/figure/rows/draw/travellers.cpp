#include "ui/figure/flow/value_text.h"
#include "ui/figure/rows/draw/pass_canvas.h"
#include "ui/figure/rows/route.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

// Operands meet at their operator, which lights up around then, and the result leaves it.
constexpr double workingPhase = 0.51;
constexpr double meetingPhase = 0.55;
constexpr double leavingPhase = 0.65;
constexpr double restingPhase = 0.7;
/// A value that has arrived stays while its cell fades in.
constexpr double lingering = 0.1;
constexpr double outcomePhase = 0.3;

/// A value that stands on a route, or travels along it.
void drawToken(const PassCanvas& canvas, Motion motion, const std::string& text, Colour colour) {
    const Brush brush = canvas.moving(std::move(motion));
    if (!canvas.layout.columns.legible) {
        brush.box({-2, -2, 4, 4}, 0, colour);
        return;
    }
    const Font font{canvas.layout.columns.pitch < 1.5 * legiblePitch(canvas.figure) ? 11 : 14, Weight::DemiBold};
    const QString words = text.empty() ? "?" : QString::fromStdString(text).replace(u'\n', u' ');
    brush.pill({}, words, font, Role::TextOnAccent, colour, {Role::Card, 1});
}

/// What the device read, which after a race may not be what the cell shows.
std::string carriedText(const PassCanvas& canvas, const Edge& edge) {
    const Value& source = canvas.figure.valueOf(edge.from.cell);
    const std::optional<EventIndex> load = canvas.flow.dependencies[edge.dependency].load;
    if (load && source.content != Value::Content::Unset && canvas.flow.memories[source.memory].binaryDigits == 0) {
        const Event& event = canvas.trace.events[*load];
        const Site& site = canvas.recording.program->sites[event.site];
        if (site.type.bytes <= canvas.flow.memories[source.memory].element.bytes) {
            return shortText(site.type, canvas.trace.valueOf(event, site));
        }
    }
    return shortText(canvas.flow, source);
}

/// Atomics that queue at a cell say how many they are: "+1 ×6".
QString operatorText(const PassCanvas& canvas, SiteId operation, std::span<const EventIndex> writers) {
    const Site& site = canvas.recording.program->sites[operation];
    const QString symbol = QString::fromStdString(symbolOf(canvas.recording.plan, site));
    const QString times = site.kind == SiteKind::Atomic && writers.size() > 1 && !canvas.moment.withheld
                              ? QString("×%1").arg(writers.size())
                              : QString();
    for (const QString& words : {symbol + " " + times, symbol + times, times, symbol}) {
        if (!words.isEmpty() &&
            canvas.pillSize({11, Weight::Bold}, words.trimmed()).width() <= canvas.layout.columns.pitch + 2) {
            return words.trimmed();
        }
    }
    return "ƒ";
}

void drawOperator(const PassCanvas& canvas, const Cell& cell, SiteId operation, std::span<const EventIndex> writers) {
    const QPointF centre = canvas.layout.junctionOf(cell);
    const QString symbol = operatorText(canvas, operation, writers);
    // Between close rows, a large mark would cover the barrier above it and the arrowhead below.
    const double rise = canvas.layout.rectOf(cell.row, cell.column).top() - centre.y();
    const Font font{symbol.size() == 1 && canvas.layout.columns.pitch > 32 && rise > 16.5 ? 14 : 11, Weight::Bold};
    // A parked result takes the operator's place.
    const Brush resting =
        cell.parked ? canvas.moving(canvas.during(writers.back(), {0, leavingPhase})) : canvas.faded(1);
    resting.pill(centre, symbol, font, Role::Read, Role::Card, {Role::Read, 2});
    for (const EventIndex writer : canvas.queuesAt(writers) ? writers : writers.last(1)) {
        canvas.moving(canvas.during(writer, {workingPhase, cell.parked ? leavingPhase : restingPhase}))
            .pill(centre, symbol, font, Role::TextOnAccent, Role::Read, {Role::Read, 2});
    }
}

/// An event of the work-item that carries a value along an edge.
EventIndex carrierOf(const PassCanvas& canvas, const Edge& edge) {
    const Value& from = canvas.figure.valueOf(edge.from.cell);
    const Value& to = canvas.figure.valueOf(edge.to);
    const bool isOwn = canvas.flow.memories[from.memory].space == Space::Private && from.event && !to.collective;
    return canvas.flow.dependencies[edge.dependency].load.value_or(isOwn ? *from.event : to.event.value());
}

void drawOperand(const PassCanvas& canvas, const Edge& edge) {
    const Cell& from = canvas.figure.cells[edge.from.cell];
    // What an atomic finds is another's result. Only values that were waiting already stay in sight.
    if (canvas.moment.withheld && (!from.parked || canvas.isOnShow(canvas.figure.valueOf(edge.from.cell).step))) {
        return;
    }
    // A value that is parked and used up in one press has come by the edge into it.
    if (from.parked && canvas.isPlaying(canvas.figure.valueOf(edge.from.cell).step)) {
        return;
    }
    const Cell& target = canvas.figure.cells[edge.to];
    const Row& row = canvas.figure.rows[target.row];
    const bool meets = canvas.figure.valueOf(edge.to).operation || target.parked || edge.address || row.collective;
    Motion motion{.route = routeOf(canvas.layout, edge, true), .arrives = meets ? meetingPhase : arrivalPhase};
    motion.vanishes = motion.arrives + (meets && !target.parked ? 0 : lingering);
    if (const QPointF start = canvas.layout.rectOf(edge.from).center();
        !from.parked && start.x() == motion.route.front().x()) {
        motion.route.prepend(start);
    }
    if (!meets) {
        motion.route << canvas.layout.rectOf(target.row, target.column).center();
    } else if (row.reach > 0 && from.column == target.column) {
        // An operand from straight above waits, to let those that come from the side go by.
        motion.leaves = 0.6 * meetingPhase;
    }
    drawToken(canvas, canvas.during(carrierOf(canvas, edge), std::move(motion)),
              canvas.layout.columns.legible ? carriedText(canvas, edge) : "",
              edge.address ? Role::MutedText : Role::Read);
}

void drawResult(const PassCanvas& canvas, const Cell& cell, std::span<const EventIndex> writers) {
    const Value& value = canvas.flow.values[cell.value];
    if (cell.parked || !(value.operation || canvas.figure.rows[cell.row].collective)) {
        return;
    }
    const QPolygonF drop({canvas.layout.junctionOf(cell), canvas.layout.rectOf(cell.row, cell.column).center()});
    const Motion motion{leavingPhase, arrivalPhase + lingering, 0, drop, leavingPhase, arrivalPhase};
    for (const EventIndex writer : canvas.queuesAt(writers) ? writers : writers.last(1)) {
        const Event& event = canvas.trace.events[writer];
        const Site& site = canvas.recording.program->sites[event.site];
        drawToken(canvas, canvas.during(writer, motion),
                  writer == writers.back() ? shortText(canvas.flow, value)
                                           : shortText(site.type, canvas.trace.writtenBy(event, site)),
                  Role::Written);
    }
}

/// Values that wait above one cell stand side by side, and make room once the step has added its own.
void drawParked(const PassCanvas& canvas, StepIndex step, bool withOwn) {
    const Figure& figure = canvas.figure;
    const RowIndex row = figure.actions[step].row;
    // Whatever waits now was parked for this row or the next.
    const auto first =
        std::ranges::partition_point(figure.parked, [&](CellIndex cell) { return figure.cells[cell].row < row; });
    std::map<int, std::vector<CellIndex>> waiting;
    for (auto cell = first; cell != figure.parked.end() && figure.valueOf(*cell).step <= step; ++cell) {
        const StepIndex made = figure.valueOf(*cell).step;
        if (canvas.isLit(*cell) && (made == step || figure.cells[*cell].lastUse > step) &&
            (withOwn || !canvas.isPlaying(made))) {
            waiting[figure.cells[*cell].column].push_back(*cell);
        }
    }
    for (const auto& [column, cells] : waiting) {
        for (std::size_t place = 0; place < cells.size(); ++place) {
            const Value& value = figure.valueOf(cells[place]);
            const double share = (static_cast<double>(place) + 0.5) / static_cast<double>(cells.size()) - 0.5;
            const double change = canvas.moment.withheld ? 0 : 1 - (1 - leavingPhase) / canvas.costs.turns.count();
            Motion motion = withOwn ? Motion{change} : Motion{0, change};
            const bool isAsked = canvas.moment.withheld && canvas.isOnShow(value.step);
            motion.route << canvas.layout.junctionOf(figure.cells[cells[place]]) +
                                QPointF(share * canvas.layout.columns.pitch, 0);
            if (canvas.picture.plot.contains(motion.route.front())) {
                drawToken(canvas, std::move(motion), isAsked ? "?" : shortText(canvas.flow, value),
                          canvas.isPlaying(value.step) ? Role::Written : Role::Barrier);
            }
        }
    }
}

void drawOutcomes(const PassCanvas& canvas, StepIndex step) {
    const Brush brush = canvas.moving({outcomePhase});
    for (const SpotReading& reading : canvas.figure.actions[step].readings) {
        if (const QRectF rect = canvas.layout.rectOf(reading.spot); reading.outcome && canvas.inSight(rect)) {
            brush.pill({rect.center().x(), rect.bottom() + 5}, *reading.outcome ? "✓" : "✗", {11, Weight::Bold},
                       Role::TextOnAccent, *reading.outcome ? Role::Verified : Role::Faint);
        }
    }
}

void drawCollective(const PassCanvas& canvas, RowIndex row, const Site& site) {
    const Figure& figure = canvas.figure;
    const std::size_t size = canvas.flow.groupSize;
    const std::size_t width =
        site.scope == Scope::SubGroup && canvas.trace.subGroupWidth > 0 ? canvas.trace.subGroupWidth : size;
    std::map<std::pair<GroupIndex, std::size_t>, QRectF> boxes;
    const bool isCurrent = figure.rows[row].step == canvas.current;
    for (const CellIndex index : figure.actions[figure.rows[row].step].writes) {
        const Cell& cell = figure.cells[index];
        if (cell.row != row) {
            continue;
        }
        const Event& event = canvas.trace.events[figure.valueOf(index).event.value()];
        const QRectF rect = canvas.layout.rectOf(row, cell.column);
        boxes[{event.group, event.item.value / width}] |=
            QRectF(rect.left(), canvas.layout.junctionOf(cell).y() - 9, rect.width(), 18);
    }
    const Font font{11, Weight::DemiBold, true};
    const QString name = QString::fromStdString(site.operation);
    for (const auto& [lanes, box] : boxes) {
        if (!canvas.inSight(box)) {
            continue;
        }
        canvas.box(box, 5, isCurrent ? Role::ReadFill : Role::Card,
                   {isCurrent ? Role::Read : Role::Outline, isCurrent ? 2.0 : 1.0});
        const QRectF seen = box.intersected(canvas.picture.plot).adjusted(3, 0, -3, 0);
        // Dropping words from the front: "sub_group_scan_exclusive_add", ..., "exclusive_add", "add".
        QString words = name;
        while (canvas.widthOf(font, words) > seen.width() && words.contains(u'_')) {
            words = words.section(u'_', words.startsWith("sub_group") || words.startsWith("work_group") ? 2 : 1);
        }
        if (canvas.widthOf(font, words) <= seen.width()) {
            canvas.text(seen, words, font, isCurrent ? Role::Read : Role::MutedText);
        }
    }
}

} // namespace

void drawCollectives(const PassCanvas& canvas) {
    for (RowIndex index; index < canvas.figure.rows.endKey(); ++index) {
        const Row& row = canvas.figure.rows[index];
        if (row.collective && row.step < canvas.toCome && canvas.inSight(index)) {
            drawCollective(canvas, index, canvas.recording.program->sites[*row.collective]);
        }
    }
}

void drawTravellers(const PassCanvas& canvas) {
    if (!canvas.current) {
        return;
    }
    const bool legible = canvas.layout.columns.legible;
    for (const auto& [index, writers] : canvas.writers) {
        const Cell& cell = canvas.figure.cells[index];
        const Row& row = canvas.figure.rows[cell.row];
        const std::optional<SiteId> operation = canvas.flow.values[cell.value].operation;
        if (legible && canvas.isLit(index) && operation && row.hasJunctions && !row.collective) {
            drawOperator(canvas, cell, *operation, writers);
        }
    }
    for (const Edge* edge : currentEdges(canvas, false)) {
        drawOperand(canvas, *edge);
    }
    for (const auto& [index, writers] : canvas.writers) {
        if (legible && canvas.isLit(index)) {
            drawResult(canvas, canvas.figure.cells[index], writers);
        }
    }
    if (legible) {
        drawParked(canvas, *canvas.current, false);
        drawParked(canvas, *canvas.current, true);
        drawOutcomes(canvas, *canvas.current);
    }
}

} // namespace lanescope::diagram
