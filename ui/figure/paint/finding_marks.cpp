#include "core/recording/access.h"
#include "core/recording/narration.h"
#include "core/recording/wording.h"
#include "ui/figure/paint/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Further witnesses are ringed but not named.
constexpr std::size_t mostTags = 2;

struct Mark {
    QRectF rect;
    QString words;
    bool reads = false;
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
    const double x =
        canvas.laneCentre(static_cast<int>(canvas.trace.slotOf(event.group).value_or(0)), event.item.value);
    double y = canvas.layout.top + canvas.layout.rows.frameTop + 12;
    if (const auto barrier = std::ranges::find(figure.barriers, event.step, &Barrier::step);
        barrier != figure.barriers.end()) {
        y = canvas.layout.top + canvas.layout.rows.heightOf(figure, *barrier).value_or(0);
    } else if (!figure.rows.empty()) {
        y = std::max(y, canvas.layout.top + canvas.layout.rows.places[figure.actions[event.step].row].top - 3);
    }
    return {x - 1, y - 1, 2, 2};
}

/// The witnesses of dropped input are one access, then elements of the input.
std::span<const Witness> accessesOf(const Finding& finding) {
    const std::span<const Witness> all = finding.witnesses;
    return finding.kind == FindingKind::DroppedInput ? all.first(std::min<std::size_t>(all.size(), 1)) : all;
}

std::vector<Mark> accessMarks(const PassCanvas& canvas, const Finding& finding) {
    const NdRange& range = canvas.recording.plan.passes[canvas.figure.pass].range;
    const bool acrossGroups = std::ranges::any_of(
        accessesOf(finding), [&](const Witness& witness) { return witness.group != finding.witnesses.front().group; });
    std::vector<Mark> marks;
    for (const Witness& witness : accessesOf(finding)) {
        const std::optional<EventIndex> index = locate(canvas.trace, witness);
        if (!index) {
            continue;
        }
        const Event& event = canvas.trace.events[*index];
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
                                [&](const Reading& reading) { return reading.stale && reading.event == index; })) {
            words += " too early, and gets a stale " +
                     QString::fromStdString(
                         formatValue(*canvas.recording.program, site.type, canvas.trace.valueOf(event, site)));
        }
        const std::optional<Spot> spot = canvas.figure.spotOf(*index, event.step);
        const bool inCell = spot && !canvas.figure.cells[spot->cell].parked;
        marks.push_back(
            {inCell ? canvas.layout.rectOf(*spot) : laneRect(canvas, event), words, site.kind == SiteKind::Load});
    }
    return marks;
}

std::vector<Mark> inputMarks(const PassCanvas& canvas, const Finding& finding) {
    const Figure& figure = canvas.figure;
    const std::span<const Witness> elements = std::span(finding.witnesses).subspan(accessesOf(finding).size());
    std::vector<Mark> marks;
    for (const Storage& memory : figure.memories) {
        if (!canvas.recording.plan.aggregation || memory.buffer != canvas.recording.plan.aggregation->input) {
            continue;
        }
        for (const CellIndex index : memory.history) {
            const Cell& cell = figure.cells[index];
            const auto isCell = [&](const Witness& witness) {
                return witness.offset / memory.element.bytes == cell.index;
            };
            if (!cell.event && std::ranges::any_of(elements, isCell)) {
                marks.push_back({canvas.layout.rectOf(cell.row, cell.column), {}});
            }
        }
    }
    return marks;
}

/// The first place above or below a mark that is in sight and not yet taken.
QRectF placeTag(const QRectF& mark, QSizeF size, bool preferBelow, const QRectF& plot,
                const std::vector<QRectF>& taken) {
    QRectF tag(QPointF(), size);
    for (const double distance : {16.0, 40.0, 64.0}) {
        for (const bool below : {preferBelow, !preferBelow}) {
            tag.moveCenter({mark.center().x(), below ? mark.bottom() + distance : mark.top() - distance});
            tag.moveLeft(std::max(plot.left(), std::min(tag.left(), plot.right() - size.width())));
            const auto covers = [&](const QRectF& other) { return other.intersects(tag); };
            if (tag.top() >= plot.top() && tag.bottom() <= plot.bottom() && std::ranges::none_of(taken, covers)) {
                return tag;
            }
        }
    }
    return tag;
}

} // namespace

void paintFinding(const PassCanvas& canvas, const Finding& finding) {
    std::vector<Mark> marks = finding.pass == canvas.figure.pass ? accessMarks(canvas, finding) : std::vector<Mark>();
    std::ranges::move(inputMarks(canvas, finding), std::back_inserter(marks));
    std::erase_if(marks, [&](const Mark& mark) { return !canvas.inSight(mark.rect); });
    const QPen pen(canvas.theme.problem, 2.5);
    std::vector<QRectF> taken = frameLabelRects(canvas);
    for (const Mark& mark : marks) {
        canvas.box(mark.rect.adjusted(-3.5, -3.5, 3.5, 3.5), 8, Qt::NoBrush, pen);
        taken.push_back(mark.rect);
    }
    const QFont font = canvas.theme.font(13, QFont::DemiBold);
    for (std::size_t index = 0; index < std::min(marks.size(), mostTags) && !marks[index].words.isEmpty(); ++index) {
        const Mark& mark = marks[index];
        // Tags point away from each other, and a mark on a barrier has cells close above it. Writes come into a
        // cell from above, and reads leave it below.
        const bool below =
            finding.kind == FindingKind::BarrierDivergence || std::ranges::any_of(marks, [&](const Mark& other) {
                return other.rect == mark.rect ? mark.reads && !other.reads : other.rect.top() < mark.rect.top();
            });
        const QRectF tag = placeTag(mark.rect, pillSize(font, mark.words), below, canvas.picture.plot, taken);
        const double x = mark.rect.center().x();
        canvas.line({x, tag.center().y()},
                    {x, tag.top() < mark.rect.top() ? mark.rect.top() - 3 : mark.rect.bottom() + 3}, pen);
        canvas.pill(tag.center(), mark.words, font, canvas.theme.textOnAccent, canvas.theme.problem, Qt::NoPen);
        taken.push_back(tag);
    }
}

} // namespace lanescope::diagram
