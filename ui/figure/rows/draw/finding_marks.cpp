#include "core/recording/access.h"
#include "core/recording/narration.h"
#include "core/recording/wording.h"
#include "ui/figure/flow/value_text.h"
#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Further witnesses are ringed but not named.
constexpr std::size_t mostTags = 2;
/// From a barrier to the middle of a value that is read after it.
constexpr double belowBarrier = 15;
constexpr Font readFont{11, Weight::DemiBold};

struct Mark {
    QRectF rect;
    QString words;
    bool reads = false;
    /// What a read found, if it is marked away from its cell.
    QString value;
};

QString deedOf(const Finding& finding, const Site& site) {
    if (site.kind == SiteKind::Barrier) {
        return "waits here";
    }
    if (finding.kind == FindingKind::UninitializedRead) {
        return "reads an unset value";
    }
    if (site.kind == SiteKind::Atomic) {
        return "updates";
    }
    if (isAccess(site.kind)) {
        return site.kind == SiteKind::Load ? "reads" : "writes";
    }
    return site.kind == SiteKind::DivisionByZero ? "divides by zero"
           : site.kind == SiteKind::Runaway      ? "never leaves the loop"
                                                 : "is here";
}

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

std::vector<Mark> accessMarks(const PassCanvas& canvas, const Finding& finding) {
    const NdRange& range = canvas.recording.plan.passes[canvas.flow.pass].range;
    const std::vector<EventIndex>& events = canvas.scene.witnesses(canvas.moment, canvas.flow.pass);
    const bool acrossGroups = finding.kind != FindingKind::DroppedInput &&
                              std::ranges::any_of(finding.witnesses, [&](const Witness& witness) {
                                  return witness.group != finding.witnesses.front().group;
                              });
    std::vector<Mark> marks;
    for (const EventIndex index : events) {
        const Event& event = canvas.trace.events[index];
        const Site& site = canvas.recording.program->sites[event.site];
        QString words = "work-item " + idText(event.item.value, range.local, range.dimensions);
        if (acrossGroups) {
            words += " of group " + idText(event.group.value, range.groupCounts(), range.dimensions);
        }
        words += u' ' + deedOf(finding, site);
        if (isAccess(site.kind) && event.fault != Fault::Wild && finding.kind != FindingKind::UninitializedRead) {
            words += u' ' + QString::fromStdString(nameCell(canvas.recording.program->objects[event.object],
                                                            event.offset, site.type.bytes));
        }
        if (std::ranges::any_of(canvas.figure.actions[event.step].readings,
                                [&](const SpotReading& reading) { return reading.stale && reading.event == index; })) {
            words += " too early, and gets a stale " +
                     QString::fromStdString(
                         formatValue(*canvas.recording.program, site.type, canvas.trace.valueOf(event, site)));
        }
        const std::optional<Spot> spot = canvas.figure.spotOf(index, event.step);
        const bool inCell = spot && !canvas.figure.cells[spot->cell].parked;
        Mark mark{inCell ? canvas.layout.rectOf(*spot) : laneRect(canvas, event), words, site.kind == SiteKind::Load};
        const bool racingRead = finding.kind == FindingKind::Race && inCell && !canvas.flow.written[index];
        if (const std::optional<QPointF> place = racingRead ? placeOfDistantRead(canvas, index, *spot) : std::nullopt) {
            mark.value = QString::fromStdString(shortText(site.type, canvas.trace.valueOf(event, site))).simplified();
            mark.rect = {QPointF(), canvas.pillSize(readFont, mark.value)};
            mark.rect.moveCenter(*place);
        }
        marks.push_back(mark);
    }
    return marks;
}

/// After the access that drops them, the witnesses of dropped input are elements of the input.
std::vector<Mark> inputMarks(const PassCanvas& canvas, const Finding& finding) {
    const auto& aggregation = canvas.recording.plan.aggregation;
    std::vector<Mark> marks;
    if (finding.kind != FindingKind::DroppedInput || finding.witnesses.empty() || !aggregation) {
        return marks;
    }
    for (const Cell& cell : canvas.figure.cells) {
        const Value& value = canvas.flow.values[cell.value];
        const Storage& memory = canvas.flow.memories[value.memory];
        const auto isCell = [&](const Witness& witness) {
            return witness.offset / memory.element.bytes == value.index;
        };
        if (memory.buffer == aggregation->input && !value.event &&
            std::ranges::any_of(std::span(finding.witnesses).subspan(1), isCell)) {
            marks.push_back({canvas.layout.rectOf(cell.row, cell.column), {}});
        }
    }
    return marks;
}

/// The first place by a mark that is in sight and not yet taken.
QRectF placeTag(const Mark& mark, QSizeF size, bool preferBelow, const QRectF& plot, const std::vector<QRectF>& taken) {
    std::vector<QPointF> centres;
    const QPointF middle = mark.rect.center();
    if (!mark.value.isEmpty()) {
        // It stands between two rows, whose cells a tag above or below would cover.
        const QPointF aside((mark.rect.width() + size.width()) / 2 + 10, 0);
        centres = {middle + aside, middle - aside};
    }
    for (const double distance : {16.0, 40.0, 64.0}) {
        for (const bool below : {preferBelow, !preferBelow}) {
            centres.emplace_back(middle.x(), below ? mark.rect.bottom() + distance : mark.rect.top() - distance);
        }
    }
    QRectF tag(QPointF(), size);
    for (const QPointF centre : centres) {
        tag.moveCenter(centre);
        tag.moveLeft(std::max(plot.left(), std::min(tag.left(), plot.right() - size.width())));
        const auto covers = [&](const QRectF& other) { return other.intersects(tag); };
        if (tag.top() >= plot.top() && tag.bottom() <= plot.bottom() && std::ranges::none_of(taken, covers)) {
            break;
        }
    }
    return tag;
}

/// It takes two to race, so an access that is out of sight keeps its tag, at the edge beyond which it lies.
void pointBeyond(Mark& mark, const QRectF& plot) {
    const QPointF middle = mark.rect.center();
    mark.words += middle.x() < plot.left()    ? " ←"
                  : middle.x() > plot.right() ? " →"
                  : middle.y() < plot.top()   ? " ↑"
                                              : " ↓";
    mark.rect = {std::clamp(middle.x(), plot.left(), plot.right()), std::clamp(middle.y(), plot.top(), plot.bottom()),
                 0, 0};
    mark.value.clear();
}

} // namespace

void drawFinding(const PassCanvas& canvas, const Finding& finding) {
    const QRectF& plot = canvas.picture.plot;
    std::vector<Mark> marks = accessMarks(canvas, finding);
    std::ranges::move(inputMarks(canvas, finding), std::back_inserter(marks));
    std::erase_if(marks,
                  [&](const Mark& mark) { return finding.kind != FindingKind::Race && !canvas.inSight(mark.rect); });
    const Stroke stroke{Role::Problem, 2.5, Stroke::Cap::Square};
    std::vector<QRectF> taken = frameLabelRects(canvas);
    for (Mark& mark : marks) {
        if (!canvas.inSight(mark.rect)) {
            pointBeyond(mark, plot);
            continue;
        }
        if (!mark.value.isEmpty()) {
            canvas.pill(mark.rect.center(), mark.value, readFont, Role::TextOnAccent, Role::Read, {Role::Card, 1});
        }
        canvas.box(mark.rect.adjusted(-3.5, -3.5, 3.5, 3.5), 8, {}, stroke);
        taken.push_back(mark.rect);
    }
    const Font font{13, Weight::DemiBold};
    for (std::size_t index = 0; index < std::min(marks.size(), mostTags) && !marks[index].words.isEmpty(); ++index) {
        const Mark& mark = marks[index];
        // Tags point away from each other, and a mark on a barrier has cells close above it. Writes come into a
        // cell from above, and reads leave it below.
        const bool below =
            finding.kind == FindingKind::BarrierDivergence || std::ranges::any_of(marks, [&](const Mark& other) {
                return other.rect == mark.rect ? mark.reads && !other.reads : other.rect.top() < mark.rect.top();
            });
        const QRectF tag = placeTag(mark, canvas.pillSize(font, mark.words), below, plot, taken);
        if (const QRectF ring = mark.rect.adjusted(-3, -3, 3, 3); !mark.rect.isEmpty()) {
            const bool isBeside = tag.center().y() > ring.top() && tag.center().y() < ring.bottom();
            const QPointF from(isBeside ? tag.center().x() : ring.center().x(), tag.center().y());
            canvas.line(
                from,
                {std::clamp(from.x(), ring.left(), ring.right()), std::clamp(from.y(), ring.top(), ring.bottom())},
                stroke);
        }
        canvas.pill(tag.center(), mark.words, font, Role::TextOnAccent, Role::Problem);
        taken.push_back(tag);
    }
}

} // namespace lanescope::diagram
