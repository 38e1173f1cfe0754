#include "core/recording/narration.h"
#include "ui/figure/flow/value_text.h"
#include "ui/figure/marks/witnesses.h"
#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// From a barrier to the middle of a value that is read after it.
constexpr double belowBarrier = 15;

/// For an event with no cell: its work-item's lane at the step's barrier, or else above the step's row.
QRectF laneRect(const PassCanvas& canvas, const Event& event) {
    const Figure& figure = canvas.figure;
    const double x = canvas.laneCentre(static_cast<int>(canvas.flow.slotOf(event)), event.item.value);
    double y = canvas.layout.top + canvas.layout.rows.frameTop + 12;
    if (const auto barrier = std::ranges::find(figure.barriers, event.step, &Barrier::step);
        barrier != figure.barriers.end()) {
        y = canvas.layout.top + canvas.layout.rows.heightOf(figure, *barrier).value_or(0);
    } else if (!figure.rows.empty()) {
        y = std::max(y, canvas.layout.top + canvas.layout.rows.places[figure.actions[event.step].row].top - 3);
    }
    return {x - 1, y - 1, 2, 2};
}

/// A racing read is marked where it happens, unless that is at its cell. A barrier below the cell would seem to part
/// the read from the write, and a cell that a later step writes would hide which read it is.
std::optional<QPointF> placeOfDistantRead(const PassCanvas& canvas, EventIndex load, Spot spot) {
    const Figure& figure = canvas.figure;
    const Rows& rows = canvas.layout.rows;
    const Event& event = canvas.trace.events[load];
    const auto next = std::ranges::lower_bound(figure.barriers, event.step, {}, &Barrier::step);
    const Barrier* last = next == figure.barriers.begin() ? nullptr : &*std::prev(next);
    if (spot.row <= figure.actions[event.step].row && (last == nullptr || last->rowsAbove <= spot.row.value)) {
        return std::nullopt;
    }
    const double above = last != nullptr ? rows.heightOf(figure, *last).value_or(0) : rows.frameTop;
    QPointF place(canvas.layout.rectOf(spot).center().x(), canvas.layout.top + above + belowBarrier);
    const Action& action = canvas.flow.actions[event.step];
    for (DependencyIndex index = action.firstDependency; index < action.endDependency; ++index) {
        if (const Dependency& use = canvas.flow.dependencies[index]; use.load == load) {
            const QPointF junction = canvas.layout.junctionOf(figure.cells[figure.cellOf[use.to].value()]);
            place = {junction.x(), std::max(place.y(), junction.y())};
        }
    }
    return place;
}

std::vector<WitnessMark> accessMarks(const PassCanvas& canvas, const Finding& finding) {
    const std::vector<EventIndex>& events = canvas.scene.witnesses(canvas.moment, canvas.flow.pass);
    std::vector<WitnessMark> marks;
    for (const EventIndex index : events) {
        const Event& event = canvas.trace.events[index];
        const Site& site = canvas.recording.program->sites[event.site];
        QString words = witnessText(canvas.recording, finding, event);
        if (std::ranges::any_of(canvas.figure.actions[event.step].readings,
                                [&](const SpotReading& reading) { return reading.stale && reading.event == index; })) {
            words += " too early, and gets a stale " +
                     QString::fromStdString(
                         formatValue(*canvas.recording.program, site.type, canvas.trace.valueOf(event, site)));
        }
        const std::optional<Spot> spot = canvas.figure.spotOf(index, event.step);
        const bool inCell = spot && !canvas.figure.cells[spot->cell].parked;
        WitnessMark mark{inCell ? canvas.layout.rectOf(*spot) : laneRect(canvas, event), words,
                         site.kind == SiteKind::Load};
        const bool racingRead = finding.kind == FindingKind::Race && inCell && !canvas.flow.written[index];
        if (const std::optional<QPointF> place = racingRead ? placeOfDistantRead(canvas, index, *spot) : std::nullopt) {
            mark.value = QString::fromStdString(shortText(site.type, canvas.trace.valueOf(event, site))).simplified();
            mark.rect = {QPointF(), canvas.pillSize(foundValueFont, mark.value)};
            mark.rect.moveCenter(*place);
        }
        marks.push_back(mark);
    }
    return marks;
}

std::vector<WitnessMark> inputMarks(const PassCanvas& canvas, const Finding& finding) {
    std::vector<WitnessMark> marks;
    for (const Cell& cell : canvas.figure.cells) {
        if (isDroppedBy(canvas.recording.plan, finding, canvas.flow, canvas.flow.values[cell.value])) {
            marks.push_back({canvas.layout.rectOf(cell.row, cell.column), {}});
        }
    }
    return marks;
}

} // namespace

void drawFinding(const PassCanvas& canvas, const Finding& finding) {
    std::vector<WitnessMark> marks = accessMarks(canvas, finding);
    std::ranges::move(inputMarks(canvas, finding), std::back_inserter(marks));
    drawWitnesses(canvas, finding, std::move(marks), canvas.picture.plot, frameLabelRects(canvas));
}

} // namespace lanescope::diagram
