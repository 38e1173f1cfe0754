#include "ui/figure/marks/witnesses.h"

#include "core/recording/access.h"
#include "core/recording/shape/shapes.h"
#include "ui/figure/wording.h"

#include <QLineF>

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Further witnesses are ringed but not named.
constexpr std::size_t mostTags = 2;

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

/// From within a tag to the ring of its mark.
QLineF leaderOf(const QRectF& tag, const QRectF& mark) {
    const QRectF ring = mark.adjusted(-3, -3, 3, 3);
    const bool isLevel = tag.center().y() > ring.top() && tag.center().y() < ring.bottom();
    const QPointF from(isLevel ? tag.center().x() : std::clamp(ring.center().x(), tag.left() + 8, tag.right() - 8),
                       tag.center().y());
    return {from, {std::clamp(from.x(), ring.left(), ring.right()), std::clamp(from.y(), ring.top(), ring.bottom())}};
}

/// For the middle of a tag, the nearest first. Among cells that stand close, it may have to go a long way.
std::vector<QPointF> placesAround(const WitnessMark& mark, QSizeF size, bool preferBelow, bool isAmongCells) {
    constexpr int rings = 8;
    constexpr double ringStep = 24;
    const QPointF middle = mark.rect.center();
    std::vector<QPointF> centres;
    for (int ring = 0; ring < (isAmongCells ? rings : 3); ++ring) {
        const double aside = (mark.rect.width() + size.width()) / 2 + 10 + ring * ringStep;
        // A found value stands between two rows, whose cells a tag above or below would cover.
        if (isAmongCells || (ring == 0 && !mark.value.isEmpty())) {
            centres.insert(centres.end(), {middle + QPointF(aside, 0), middle - QPointF(aside, 0)});
        }
        for (const bool below : {preferBelow, !preferBelow}) {
            const double distance = 16 + ring * ringStep;
            centres.emplace_back(middle.x(), below ? mark.rect.bottom() + distance : mark.rect.top() - distance);
            const double y = middle.y() + (below ? 1 : -1) * (size.height() + 4);
            if (isAmongCells) {
                centres.insert(centres.end(), {{middle.x() + aside, y}, {middle.x() - aside, y}});
            }
        }
    }
    return centres;
}

/// Of the places by a mark that are in sight and not yet taken, the first that hides the fewest numbers.
QRectF placeTag(const WitnessMark& mark, QSizeF size, bool preferBelow, const QRectF& plot,
                const std::vector<QRectF>& taken, std::span<const QRectF> numbers) {
    QRectF tag(QPointF(), size);
    std::optional<std::pair<std::ptrdiff_t, QRectF>> best;
    for (const QPointF centre : placesAround(mark, size, preferBelow, !numbers.empty())) {
        tag.moveCenter(centre);
        tag.moveLeft(std::max(plot.left(), std::min(tag.left(), plot.right() - size.width())));
        const auto covers = [&](const QRectF& other) { return other.intersects(tag); };
        if (tag.top() < plot.top() || tag.bottom() > plot.bottom() || std::ranges::any_of(taken, covers)) {
            continue;
        }
        const QLineF leader = leaderOf(tag, mark.rect);
        const QRectF line = QRectF(leader.p1(), leader.p2()).normalized().adjusted(-1, -1, 1, 1);
        // A line across a number leaves it legible, or nearly.
        const std::ptrdiff_t hidden =
            4 * std::ranges::count_if(numbers, covers) +
            std::ranges::count_if(numbers, [&](const QRectF& number) { return number.intersects(line); });
        if (!best || hidden < best->first) {
            best = {hidden, tag};
        }
    }
    return best ? best->second : tag;
}

/// It takes two to race, so an access that is out of sight keeps its tag, at the edge beyond which it lies.
void pointBeyond(WitnessMark& mark, const QRectF& plot) {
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

QString witnessText(const Recording& recording, const Finding& finding, const Event& event) {
    const NdRange& range = recording.plan.passes[finding.pass].range;
    const Site& site = recording.program->sites[event.site];
    const bool acrossGroups = finding.kind != FindingKind::DroppedInput &&
                              std::ranges::any_of(finding.witnesses, [&](const Witness& witness) {
                                  return witness.group != finding.witnesses.front().group;
                              });
    QString words = "work-item " + idText(event.item.value, range.local, range.dimensions);
    if (acrossGroups) {
        words += " of group " + idText(event.group.value, range.groupCounts(), range.dimensions);
    }
    words += u' ' + deedOf(finding, site);
    if (isAccess(site.kind) && event.fault != Fault::Wild && finding.kind != FindingKind::UninitializedRead) {
        words += u' ' +
                 QString::fromStdString(nameCell(recording, finding.pass, event.object, event.offset, site.type.bytes));
    }
    return words;
}

/// After the access that drops them, the witnesses of dropped input are elements of the input.
bool isDroppedBy(const Plan& plan, const Finding& finding, const DataFlow& flow, const Value& value) {
    const Storage& memory = flow.memories[value.memory];
    const auto isValue = [&](const Witness& witness) { return witness.offset / memory.element.bytes == value.index; };
    return finding.kind == FindingKind::DroppedInput && !finding.witnesses.empty() && plan.aggregation &&
           memory.buffer == plan.aggregation->input && !value.event &&
           std::ranges::any_of(std::span(finding.witnesses).subspan(1), isValue);
}

void drawWitnesses(const Brush& brush, const Finding& finding, std::vector<WitnessMark> marks, const QRectF& plot,
                   std::vector<QRectF> taken, std::span<const QRectF> numbers) {
    const auto inSight = [&](const QRectF& rect) { return plot.intersects(rect); };
    std::erase_if(marks,
                  [&](const WitnessMark& mark) { return finding.kind != FindingKind::Race && !inSight(mark.rect); });
    const Stroke stroke{Role::Problem, 2.5, Stroke::Cap::Square};
    for (WitnessMark& mark : marks) {
        if (!inSight(mark.rect)) {
            pointBeyond(mark, plot);
            continue;
        }
        if (!mark.value.isEmpty()) {
            brush.pill(mark.rect.center(), mark.value, foundValueFont, Role::TextOnAccent, Role::Read, {Role::Card, 1});
        }
        brush.box(mark.rect.adjusted(-3.5, -3.5, 3.5, 3.5), 8, {}, stroke);
        taken.push_back(mark.rect);
    }
    const Font font{13, Weight::DemiBold};
    const std::size_t firstTag = taken.size();
    for (std::size_t index = 0; index < std::min(marks.size(), mostTags) && !marks[index].words.isEmpty(); ++index) {
        const WitnessMark& mark = marks[index];
        // Tags point away from each other, and a mark on a barrier has cells close above it. Writes come into a
        // cell from above, and reads leave it below.
        const bool below =
            finding.kind == FindingKind::BarrierDivergence || std::ranges::any_of(marks, [&](const WitnessMark& other) {
                return other.rect == mark.rect ? mark.reads && !other.reads : other.rect.top() < mark.rect.top();
            });
        const QRectF tag = placeTag(mark, brush.pillSize(font, mark.words), below, plot, taken, numbers);
        if (!mark.rect.isEmpty()) {
            const QLineF leader = leaderOf(tag, mark.rect);
            brush.line(leader.p1(), leader.p2(), stroke);
        }
        taken.push_back(tag);
    }
    // They go last, since the line to a far tag may pass a near one.
    for (std::size_t index = firstTag; index < taken.size(); ++index) {
        brush.pill(taken[index].center(), marks[index - firstTag].words, font, Role::TextOnAccent, Role::Problem);
    }
}

} // namespace lanescope::diagram
