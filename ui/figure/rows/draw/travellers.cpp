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
    if (load && source.content != Value::Content::Unset) {
        const Event& event = canvas.trace.events[*load];
        const Site& site = canvas.recording.program->sites[event.site];
        if (site.type.bytes <= canvas.flow.memories[source.memory].element.bytes) {
            return shortText(site.type, canvas.trace.valueOf(event, site));
        }
    }
    return shortText(canvas.flow, source);
}

void drawOperator(const PassCanvas& canvas, const Cell& cell, SiteId operation) {
    const double room = canvas.layout.columns.pitch - 2;
    const QPointF centre = canvas.layout.junctionOf(cell);
    QString symbol =
        QString::fromStdString(symbolOf(canvas.recording.plan, canvas.recording.program->sites[operation]));
    // Between close rows, a large mark would cover the barrier above it and the arrowhead below.
    const double rise = canvas.layout.rectOf(cell.row, cell.column).top() - centre.y();
    const Font font{symbol.size() == 1 && room > 30 && rise > 16.5 ? 14 : 11, Weight::Bold};
    if (canvas.pillSize(font, symbol).width() > room + 4) {
        symbol = "ƒ";
    }
    const auto show = [&](Motion motion, Role ink, Role fill) {
        canvas.moving(std::move(motion)).pill(centre, symbol, font, ink, fill, {Role::Read, 2});
    };
    show({0, workingPhase}, Role::Read, Role::Card);
    // A parked result takes the operator's place.
    show({workingPhase, cell.parked ? leavingPhase : restingPhase}, Role::TextOnAccent, Role::Read);
    if (!cell.parked) {
        show({restingPhase}, Role::Read, Role::Card);
    }
}

void drawOperand(const PassCanvas& canvas, const Edge& edge) {
    const Cell& from = canvas.figure.cells[edge.from.cell];
    // What an atomic finds is another's result. Only values that were waiting already stay in sight.
    if (canvas.moment.withheld && (!from.parked || canvas.isOnShow(canvas.figure.valueOf(edge.from.cell).step))) {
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
    drawToken(canvas, std::move(motion), canvas.layout.columns.legible ? carriedText(canvas, edge) : "",
              edge.address ? Role::MutedText : Role::Read);
}

void drawResult(const PassCanvas& canvas, const Cell& cell) {
    const Value& value = canvas.flow.values[cell.value];
    if (!cell.parked && (value.operation || canvas.figure.rows[cell.row].collective)) {
        const QPolygonF drop({canvas.layout.junctionOf(cell), canvas.layout.rectOf(cell.row, cell.column).center()});
        drawToken(canvas, {leavingPhase, arrivalPhase + lingering, 0, drop, leavingPhase, arrivalPhase},
                  shortText(canvas.flow, value), Role::Written);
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
        if (canvas.isLit(*cell) &&
            (figure.valueOf(*cell).step == step ? withOwn : figure.cells[*cell].lastUse > step)) {
            waiting[figure.cells[*cell].column].push_back(*cell);
        }
    }
    for (const auto& [column, cells] : waiting) {
        for (std::size_t place = 0; place < cells.size(); ++place) {
            const Value& value = figure.valueOf(cells[place]);
            const double share = (static_cast<double>(place) + 0.5) / static_cast<double>(cells.size()) - 0.5;
            Motion motion = withOwn ? Motion{leavingPhase} : Motion{0, leavingPhase};
            motion.route << canvas.layout.junctionOf(figure.cells[cells[place]]) +
                                QPointF(share * canvas.layout.columns.pitch, 0);
            if (canvas.picture.plot.contains(motion.route.front())) {
                drawToken(canvas, std::move(motion), shortText(canvas.flow, value),
                          value.step == step ? Role::Written : Role::Barrier);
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
    std::vector<const Cell*> made;
    for (const CellIndex index : canvas.figure.actions[*canvas.current].writes) {
        const Cell& cell = canvas.figure.cells[index];
        if (legible && canvas.isLit(index) && canvas.inSight(canvas.layout.rectOf(cell.row, cell.column))) {
            made.push_back(&cell);
        }
    }
    for (const Cell* cell : made) {
        const Row& row = canvas.figure.rows[cell->row];
        if (const auto operation = canvas.flow.values[cell->value].operation;
            operation && row.hasJunctions && !row.collective) {
            drawOperator(canvas, *cell, *operation);
        }
    }
    for (const Edge* edge : currentEdges(canvas, false)) {
        drawOperand(canvas, *edge);
    }
    for (const Cell* cell : made) {
        drawResult(canvas, *cell);
    }
    if (legible) {
        drawParked(canvas, *canvas.current, false);
        drawParked(canvas, *canvas.current, true);
        drawOutcomes(canvas, *canvas.current);
    }
}

} // namespace lanescope::diagram
