#include "ui/figure/heading.h"

#include "core/program/schedule_words.h"
#include "ui/figure/marks/lanes.h"
#include "ui/figure/wording.h"

#include <algorithm>
#include <set>

namespace lanescope::diagram {
namespace {

constexpr const char* partSeparator = " · ";

QString progressText(const Timeline& timeline, Position position) {
    const std::vector<Position>& stops = timeline.stops();
    const std::size_t start = timeline.stopAt({position.pass, std::nullopt});
    const std::size_t number = timeline.stopAt(position) - start;
    const std::size_t count = timeline.stopAt({position.pass, afterAllSteps}) - start;
    if (!position.step) {
        return countText(count) + (count == 1 ? " step" : " steps");
    }
    const bool isStop = std::ranges::binary_search(stops, position);
    if (!isStop && number == 0) {
        return "before step 1";
    }
    return QString("%1step %2 of %3").arg(isStop ? "" : "after ", countText(number), countText(count));
}

QString passText(const Plan& plan, PassIndex first, PassIndex last) {
    const QString which = first == last ? QString("Pass %1").arg(last.value + 1)
                                        : QString("Passes %1–%2").arg(first.value + 1).arg(last.value + 1);
    return which + QString(" of %1").arg(plan.passes.size());
}

QString wholeText(std::span<const Position> stops) {
    const auto steps = std::ranges::count_if(stops, [](Position stop) { return stop.step.has_value(); });
    return countText(steps) + (steps == 1 ? " step" : " steps") + " taken whole";
}

QString tracedText(const NdRange& range, const std::vector<GroupIndex>& groups) {
    const auto id = [&](GroupIndex group) { return idText(group.value, range.groupCounts(), range.dimensions); };
    const QString which =
        groups.size() == 1 ? "group " + id(groups.front()) : "groups " + id(groups.front()) + "–" + id(groups.back());
    return which + " of " + countText(range.groupCount()) + " traced";
}

/// Work-items step together in the picture. This tells where a step's reads show that on the device they did not.
QString timingText(const Figure& figure, StepIndex step) {
    std::set<EventIndex> stale;
    bool received = false;
    for (const SpotReading& reading : figure.actions[step].readings) {
        if (reading.stale) {
            stale.insert(reading.event);
        }
        received |= figure.rows[reading.spot.row].received && figure.rows[reading.spot.row].step == step;
    }
    if (!stale.empty()) {
        return countText(stale.size()) + (stale.size() == 1 ? " read comes before the write, and gets a stale value"
                                                            : " reads come before the write, and get stale values");
    }
    return received ? "the writers ran ahead on the device" : "";
}

/// What the frame would not be true without: the hardware that its costs assume, and the order that it was run in.
QStringList assumptionsOf(const Recording& recording, const CostView& view, bool remarksOnBanks) {
    QStringList parts;
    if (showsWarps(view) || remarksOnBanks) {
        parts << QString("warps of %1").arg(view.hardware.warpWidth);
        if (view.overlay == CostView::Overlay::Banks || view.overlay == CostView::Overlay::None) {
            parts.back() += QString(", %1 banks").arg(view.hardware.bankCount);
        }
    }
    if (const ScheduleWords& words = wordsOf(recording.plan.source.schedule); words.schedule != Schedule::Device) {
        parts << QString::fromStdString("run " + std::string(words.manner));
    }
    return parts;
}

} // namespace

Heading headingOf(const Scene& scene, const Timeline& timeline, const Moment& moment) {
    const Recording& recording = scene.recording();
    const Position position = moment.position;
    if (recording.passes.empty()) {
        return {"There is nothing to launch",
                recording.plan.passes.empty() ? "This input needs no pass." : "No pass ran."};
    }
    if (moment.finding) {
        const Finding& finding = recording.findings[*moment.finding];
        QString message = QString::fromStdString(finding.message);
        message.replace(0, 1, message.startsWith("work-") ? "W" : message.left(1));
        QStringList parts = assumptionsOf(recording, moment.cost, false);
        parts << QString::fromStdString(finding.remedy).remove(u'`');
        return {message.remove(u'`'), parts.join(partSeparator), true};
    }
    if (scene.stageOf(moment) == 0) {
        const QStringList parts{QString("%1 passes to come").arg(recording.plan.passes.size())};
        return {QString::fromStdString(recording.plan.title + ": the values before it starts"),
                (parts + assumptionsOf(recording, {}, false)).join(partSeparator)};
    }

    const Fold* fold = timeline.foldAt(position);
    // The rows open on the group that the grid had.
    const bool hasFocus = scene.pictureOf(moment) == Picture::Grid ||
                          scene.pictureOf({.position = position, .firstStep = moment.firstStep}) == Picture::Grid;
    const auto shown = hasFocus ? std::optional(scene.focusOf(moment).group) : std::nullopt;
    const Narration& narration = scene.narration(position, shown);
    const NdRange& range = recording.plan.passes[position.pass].range;
    const Trace& trace = *recording.passes[position.pass].trace;
    QStringList parts{passText(recording.plan, fold != nullptr ? fold->first.pass : position.pass, position.pass)};
    if (trace.groups.empty()) {
        parts << "not traced: the buffers are shown before and after";
    } else if (fold == nullptr || fold->kind != Fold::Kind::Routine) {
        parts << progressText(timeline, position);
    }
    if (fold != nullptr) {
        parts << wholeText(timeline.stopsIn(*fold));
    } else if (position.step) {
        const auto events = trace.eventsOf(trace.steps[*position.step]);
        const bool isIdle = shown && std::ranges::find(events, *shown, &Event::group) == events.end();
        parts << (isIdle ? "only in other work-groups"
                         : QString("%1 of %2 work-items active").arg(narration.activeItems).arg(narration.groupSize));
        if (const QString timing = timingText(scene.figure(position.pass), *position.step); !timing.isEmpty()) {
            parts << timing;
        }
    }
    const CostView cost = scene.stageOf(moment) ? CostView() : moment.cost;
    const CostMarks& marks = scene.costMarks(position, cost);
    const bool remarks =
        !marks.remark.isEmpty() && !moment.withheld && (fold == nullptr || cost.overlay != CostView::Overlay::None);
    if (remarks) {
        parts << (fold != nullptr ? "in the last, " + marks.remark : marks.remark);
        const bool addsUp = cost.overlay == CostView::Overlay::Warps || cost.overlay == CostView::Overlay::Sectors;
        if (shown && addsUp && trace.groups.size() > 1) {
            parts.back() += ", in " + countText(trace.groups.size()) + " work-groups together";
        }
    }
    parts << assumptionsOf(recording, cost, remarks && marks.assumesHardware);
    if (shown && range.groupCount() > 1) {
        parts << "one of " + countText(range.groupCount()) + " work-groups";
    } else if (!trace.groups.empty() && trace.groups.size() < range.groupCount()) {
        parts << tracedText(range, trace.groups);
    }
    const std::string caption =
        fold != nullptr ? captionOf(recording, *fold, timeline.stopsIn(*fold)) : narration.caption;
    return {QString::fromStdString(caption).remove(u'`'), parts.join(partSeparator), false, 0,
            recording.program->language};
}

std::pair<QString, int> fittedDetail(const Brush& brush, const QString& whole, double room) {
    constexpr int smallestDetail = 11;
    QString detail = whole.simplified();
    // The first parts say where the step is, which the transport does too.
    while (detail.contains(partSeparator) && brush.widthOf(Font{smallestDetail}, detail) > room) {
        detail = detail.section(partSeparator, 1);
    }
    int detailSize = 13;
    while (detailSize > smallestDetail && brush.widthOf(Font{detailSize}, detail) > room) {
        --detailSize;
    }
    return {detail, detailSize};
}

void drawHeading(const Brush& given, const QRectF& rect, const Heading& heading) {
    const Brush brush = given.speaking(heading.language);
    const QString caption = heading.caption.simplified();
    int size = 21;
    while (size > 16 && brush.widthOf(Font{size, Weight::DemiBold}, caption) > rect.width()) {
        --size;
    }
    const bool fits = brush.widthOf(Font{size, Weight::DemiBold}, caption) <= rect.width();
    brush.text({rect.left(), rect.top(), rect.width(), 30}, fits ? caption : inTwoLines(caption),
               Font{fits ? size : 15, Weight::DemiBold}, heading.isProblem ? Role::Problem : Role::Text, Qt::AlignLeft);
    const double room = rect.width() - heading.reserved;
    const auto [detail, detailSize] = fittedDetail(brush, heading.detail, room);
    brush.text({rect.left(), rect.top() + 32, room, 18}, detail, Font{detailSize}, Role::MutedText, Qt::AlignLeft);
}

} // namespace lanescope::diagram
