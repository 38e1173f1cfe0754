// The order in which a RowsLayout is drawn.
#include "ui/figure/marks/lanes.h"
#include "ui/figure/rows/draw/pass_canvas.h"
#include "ui/figure/rows/rows_layout.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

void drawPlot(const PassCanvas& canvas) {
    drawFrames(canvas);
    if (canvas.figure.rows.empty()) {
        canvas.text(canvas.layout.frameRect(0).intersected(canvas.picture.plot), "No data moves in the trace", Font{13},
                    Role::MutedText);
    }
    drawEarlierEdges(canvas);
    drawBarriers(canvas);
    drawLitEdges(canvas);
    drawCurrentEdges(canvas);
    drawCells(canvas);
    drawFrameLabels(canvas);
    drawCollectives(canvas);
    drawCostTints(canvas);
}

void drawMoving(const PassCanvas& canvas) {
    drawArrivals(canvas);
    drawCostMarks(canvas);
    drawLitCells(canvas);
    drawWriters(canvas);
    drawTravellers(canvas);
}

void drawMargin(const PassCanvas& canvas) {
    drawRowLabels(canvas);
    if (canvas.flow.pass.value > 0) {
        drawBoundary(canvas, canvas.picture.area, canvas.layout.top, passTitle(canvas.recording.plan, canvas.flow.pass),
                     !canvas.future);
    }
}

/// The picture fades out at each side where it goes on.
void drawFades(const Brush& brush, const PictureLayout& layout) {
    constexpr double depth = 14;
    const auto fade = [&](QPointF edge, QPointF inwards, const QRectF& rect) {
        Colour clear = Role::Card;
        clear.alpha = 0;
        brush.add(Gradient{rect, 0, {edge, edge + inwards * depth}, {Role::Card, clear}});
    };
    const QRectF& area = layout.area;
    const double cut = area.top() - layout.passes.front().top;
    const bool onlyBoundaryIsCut =
        layout.passes.front().figure->flow.pass.value > 0 && std::abs(cut - boundaryHeight) < 8;
    if (cut > 1 && !onlyBoundaryIsCut) {
        fade(area.topLeft(), {0, 1}, {area.left(), area.top() - 1, area.width(), depth});
    }
    if (layout.passes.back().top + layout.passes.back().rows.height > area.bottom() + 1) {
        fade(area.bottomLeft(), {0, -1}, {area.left(), area.bottom() - depth + 1, area.width(), depth});
    }
}

void drawScrollMark(const Brush& brush, const PictureLayout& layout) {
    const QRectF& plot = layout.plot;
    const double share = plot.width() / layout.current.columns.width();
    if (share >= 0.999) {
        return;
    }
    const QRectF track(plot.left(), plot.bottom() + 1, plot.width(), 4);
    const double width = std::max(12.0, share * track.width());
    brush.box(track, 2, Role::IdleFill);
    brush.box({track.left() + layout.camera.pan / (1 - share) * (track.width() - width), track.top(), width, 4}, 2,
              Role::Outline);
}

} // namespace

void RowsLayout::draw(const Brush& given) const {
    const Brush brush = given.speaking(m_scene.recording().program->language);
    std::vector<PassCanvas> passes;
    passes.reserve(m_picture.passes.size());
    for (const PassLayout& pass : m_picture.passes) {
        passes.emplace_back(brush, m_scene, m_picture, pass, m_moment);
    }
    brush.beginLayer(plot());
    std::ranges::for_each(passes, drawPlot);
    brush.beginLayer(m_picture.area);
    std::ranges::for_each(passes, drawMargin);

    brush.beginLayer();
    const Recording& recording = m_scene.recording();
    if (m_picture.end && recording.passes.size() < recording.plan.passes.size() &&
        *m_picture.end + boundaryHeight < m_picture.area.bottom()) {
        drawBoundary(brush, m_area, *m_picture.end, passTitle(recording.plan, recording.passes.endKey()) + " never ran",
                     false);
    }
    drawFades(brush, m_picture);
    drawScrollMark(brush, m_picture);

    if (const std::optional<QRectF>& strip = m_picture.strip) {
        const double left = plot().left();
        drawWarpsLabel(brush, {strip->left(), strip->top(), left - strip->left(), strip->height()}, m_moment.cost);
        brush.beginLayer(QRectF(QPointF(left, strip->top()), strip->bottomRight()), true);
        drawWarpStrip({brush, m_scene, m_picture, m_picture.current, m_moment});
    }

    brush.beginLayer(plot(), true);
    std::ranges::for_each(passes, drawMoving);
    if (const std::optional<Hit> hit = marked()) {
        drawKeyMark(brush, hit->rect);
    }
    if (m_moment.finding) {
        // The ring around the last column reaches into the margin.
        brush.beginLayer(plot().adjusted(0, 0, 6, 0), true);
        for (const PassCanvas& canvas : passes) {
            drawFinding(canvas, recording.findings[*m_moment.finding]);
        }
    }
}

} // namespace lanescope::diagram
