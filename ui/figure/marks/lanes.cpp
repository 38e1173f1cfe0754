#include "ui/figure/marks/lanes.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

constexpr double widestLanePitch = 26;
constexpr double warpBoxHeight = 23;

void drawWarpLane(const Brush& brush, QPointF centre, double pitch, Lane lane, LaneLook look) {
    constexpr double narrowestDot = 5;
    if (pitch >= narrowestDot) {
        drawLane(brush, centre, std::min(pitch - 1, warpBoxHeight - 5), lane, look);
    } else if (look != LaneLook::Idle) {
        brush.add(Box{.rect = {centre.x() - pitch / 2, centre.y() - 8, pitch, 16},
                      .fill = look == LaneLook::Working ? Colour(Role::Written)
                                                        : Colour(Role::WrittenFill, Role::Written, 0.3),
                      .crisp = true});
    }
}

/// As much as fits of "warp 1: divergent".
void drawWarpName(const Brush& brush, const QRectF& line, std::size_t warp, const WarpMark& mark) {
    const Font font{12, mark.isCostly ? Weight::Bold : Weight::Normal};
    const QString name = QString("warp %1").arg(warp);
    for (const QString& words : {mark.words.isEmpty() ? name : name + ": " + mark.words, mark.words}) {
        if (brush.widthOf(font, words) <= line.width()) {
            brush.text(line, words, font, mark.isCostly ? Role::Text : Role::MutedText);
            return;
        }
    }
}

} // namespace

void drawLane(const Brush& brush, QPointF centre, double diameter, Lane lane, LaneLook look) {
    const Colour fill = look == LaneLook::Working ? Role::Written
                        : look == LaneLook::Idle  ? Role::IdleFill
                                                  : Role::Card;
    const Colour ink = look == LaneLook::Working ? Role::TextOnAccent
                       : look == LaneLook::Idle  ? Role::Faint
                                                 : Role::Written;
    QRectF rect(0, 0, diameter, diameter);
    rect.moveCenter(centre);
    brush.box(rect, diameter / 2, fill,
              {look == LaneLook::Idle      ? Role::Border
               : look == LaneLook::Waiting ? Role::Written
                                           : Role::None,
               1});
    const Font font{11, Weight::DemiBold};
    const QString widest(QString::number(lane.count - 1).size(), u'0');
    if (diameter >= laneDiameter - 2 && brush.widthOf(font, widest) <= diameter) {
        brush.text(rect, QString::number(lane.number), font, ink);
    }
}

Motion inTurn(Motion motion, std::uint32_t turn, const Turns& turns) {
    const auto squeeze = [&](double& phase) { phase = (turn + phase) / turns.count(); };
    squeeze(motion.leaves);
    squeeze(motion.arrives);
    // What shows from the start, or to the end, still does.
    for (double* phase : {&motion.appears, &motion.opaque, &motion.vanishes}) {
        if (*phase > 0 && *phase <= 1) {
            squeeze(*phase);
        }
    }
    return motion;
}

bool showsWarps(const CostView& view) {
    return view.overlay != CostView::Overlay::None && view.overlay != CostView::Overlay::Atomics;
}

bool hasRoomForWarps(const CostView& view, const QRectF& area) {
    return showsWarps(view) && area.height() > 3 * warpStripHeight;
}

void drawWarps(const Brush& brush, const QRectF& rect, const DataFlow& flow, std::size_t slot, const CostMarks& marks,
               const CostView& view) {
    const std::size_t width = view.hardware.warpWidth;
    const std::size_t warps = (flow.groupSize + width - 1) / width;
    const double gap = std::min(8.0, 0.08 * rect.width() / static_cast<double>(warps));
    const double share = (rect.width() + gap) / static_cast<double>(warps);
    for (std::size_t warp = 0; warp < warps; ++warp) {
        const auto found = marks.warps.find({slot, warp});
        const WarpMark mark =
            found != marks.warps.end() ? found->second : WarpMark{marks.working.empty() ? "" : "idle"};
        const QRectF box(rect.left() + static_cast<double>(warp) * share, rect.top() + 5, share - gap, warpBoxHeight);
        brush.box(box, std::min(6.0, box.width() / 4), Role::Card,
                  {mark.isCostly ? Role::Text : Role::Border, mark.isCostly ? 2.0 : 1.0});
        drawWarpName(brush, {box.left(), box.bottom() + 2, box.width(), 14}, warp, mark);

        const std::size_t lanes = std::min(width, flow.groupSize - warp * width);
        const double pitch = std::min(widestLanePitch, (box.width() - gap) / static_cast<double>(lanes));
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::size_t number = warp * width + lane;
            const std::size_t item = slot * flow.groupSize + number;
            const QPointF centre =
                box.center() + QPointF((static_cast<double>(lane) + 0.5 - static_cast<double>(lanes) / 2) * pitch, 0);
            const bool works = !marks.working.empty() && marks.working[item];
            const double start = static_cast<double>(marks.turns.of(item)) / marks.turns.count();
            if (start > 0) {
                drawWarpLane(brush.moving({0, start}), centre, pitch, {number, flow.groupSize}, LaneLook::Waiting);
            }
            drawWarpLane(start > 0 ? brush.moving({start}) : brush, centre, pitch, {number, flow.groupSize},
                         works ? LaneLook::Working : LaneLook::Idle);
        }
    }
}

void drawWarpsLabel(const Brush& brush, const QRectF& rect, const CostView& view) {
    const QRectF line(rect.left(), rect.top() + 8, rect.width(), 16);
    brush.text(line, "work-items", {13, Weight::DemiBold}, Role::Text, Qt::AlignLeft);
    brush.text(line.translated(0, 16), QString("in warps of %1").arg(view.hardware.warpWidth), Font{12},
               Role::MutedText, Qt::AlignLeft);
}

} // namespace lanescope::diagram
