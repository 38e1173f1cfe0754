#include "ui/figure/rows/draw/pass_canvas.h"

#include "core/analysis/inquiry/inquiry.h"
#include "ui/figure/marks/lanes.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

const CostMarks noCosts;

StepIndex firstPlayingStep(const Figure& figure, StepIndex first, StepIndex last) {
    std::optional<RowIndex> shared;
    for (StepIndex step = first; step <= last; ++step) {
        for (const CellIndex cell : figure.actions[step].writes) {
            if (const RowIndex row = figure.cells[cell].row; std::exchange(shared, row).value_or(row) != row) {
                return last;
            }
        }
    }
    return first;
}

} // namespace

PassCanvas::PassCanvas(const Brush& brush, const Scene& shown, const PictureLayout& whole, const PassLayout& pass,
                       const Moment& now)
    : Brush(brush), ShownPass(shown, now, pass.figure->flow.pass), picture(whole), layout(pass), figure(*pass.figure),
      current(flow.pass == now.position.pass ? now.position.step : std::nullopt),
      toCome(firstStepToCome(flow.pass, now.position)), future(flow.pass > now.position.pass),
      lighting(shown.lighting(now, flow.pass)),
      litSpots(lighting != nullptr ? litSpotsOf(figure, *lighting) : std::vector<Spot>()),
      costs(current ? shown.costMarks(now.position, now.cost) : noCosts),
      firstPlaying(current ? firstPlayingStep(figure, now.firstStep.value_or(*current), *current) : StepIndex()) {
    for (StepIndex step = firstPlaying; isPlaying(step); ++step) {
        for (const Access& write : flow.actions[step].writes) {
            const CellIndex index = figure.cellOf[write.value].value();
            if (const Cell& cell = figure.cells[index]; inSight(layout.rectOf(cell.row, cell.column))) {
                writers[index].push_back(write.event);
            }
        }
    }
    for (auto& [cell, events] : writers) {
        std::ranges::stable_sort(events, {}, [this](EventIndex event) { return turnOf(event); });
    }
}

std::uint32_t PassCanvas::turnOf(EventIndex event) const {
    return costs.turns.of(flow.slotOf(trace.events[event]) * flow.groupSize + trace.events[event].item.value);
}

Motion PassCanvas::during(EventIndex event, Motion motion) const {
    return inTurn(std::move(motion), turnOf(event), costs.turns);
}

bool PassCanvas::queuesAt(std::span<const EventIndex> events) const {
    constexpr std::size_t longestQueueShown = 64;
    return events.size() > 1 && events.size() <= longestQueueShown &&
           recording.program->sites[trace.events[events.front()].site].kind == SiteKind::Atomic;
}

bool PassCanvas::isLit(CellIndex cell) const {
    return lighting == nullptr || lighting->values[figure.cells[cell].value] >
                                      (moment.inquiry->workItem() ? Relation::Behind : Relation::None);
}

bool PassCanvas::inSight(double top, double bottom) const {
    return bottom >= picture.plot.top() && top <= picture.plot.bottom();
}

bool PassCanvas::inSight(RowIndex row) const {
    const RowPlace& place = layout.rows.places[row];
    const double top = layout.top + place.top;
    return !place.hidden && inSight(top - highestRowPitch / 2, top + highestRowPitch / 2);
}

bool PassCanvas::inSight(const QRectF& rect) const {
    return inSight(rect.top(), rect.bottom()) && rect.right() >= picture.plot.left() &&
           rect.left() <= picture.plot.right();
}

std::pair<int, int> PassCanvas::columnsInSight(bool seamless) const {
    return {layout.columns.columnAt(picture.plot.left(), seamless),
            layout.columns.columnAt(picture.plot.right(), seamless) + 1};
}

std::pair<int, int> PassCanvas::framesInSight() const {
    const auto [first, end] = columnsInSight();
    return {first / figure.frameColumns, std::min((end - 1) / figure.frameColumns + 1, layout.columns.frames)};
}

double PassCanvas::laneCentre(int frame, std::size_t item) const {
    const QRectF rect = layout.frameRect(frame);
    const double width = figure.frameColumns * layout.columns.pitch;
    return rect.center().x() + width * ((static_cast<double>(item) + 0.5) / flow.groupSize - 0.5);
}

} // namespace lanescope::diagram
