#include "ui/figure/paint/picture.h"

#include "ui/figure/paint/cost_overlay.h"
#include "ui/figure/paint/pass_canvas.h"

#include <QLinearGradient>
#include <QPaintEngine>
#include <QPainterPath>

#include <cmath>

namespace lanescope::diagram {
namespace {

template <class Paint>
void paintPasses(const Brush& brush, const Scene& scene, const PictureLayout& layout, const Moment& moment,
                 const QRectF& clip, Paint paint) {
    brush.painter.save();
    brush.painter.setClipRect(clip, Qt::IntersectClip);
    for (const PassLayout& pass : layout.passes) {
        paint(PassCanvas(brush, scene, layout, pass, moment));
    }
    brush.painter.restore();
}

void paintPlot(const PassCanvas& canvas) {
    paintFrames(canvas);
    if (canvas.figure.rows.empty()) {
        canvas.text(canvas.layout.frameRect(0).intersected(canvas.picture.plot), "No data moves in the trace",
                    canvas.theme.font(13), canvas.theme.mutedText);
    }
    paintEarlierEdges(canvas);
    paintBarriers(canvas);
    paintLitEdges(canvas);
    paintCurrentEdges(canvas);
    paintCells(canvas);
    paintFrameLabels(canvas);
    paintCollectives(canvas);
}

void paintMargin(const PassCanvas& canvas) {
    paintRowLabels(canvas);
    if (canvas.figure.pass.value > 0) {
        paintBoundary(canvas, canvas.picture.area, canvas.layout.top,
                      passTitle(canvas.recording.plan, canvas.figure.pass), !canvas.future);
    }
}

/// The picture fades out at each side where it goes on.
void paintFades(const Brush& brush, const PictureLayout& layout) {
    constexpr double depth = 14;
    const auto fade = [&](QPointF edge, QPointF inwards, const QRectF& rect) {
        QLinearGradient gradient(edge, edge + inwards * depth);
        QColor clear = brush.theme.card;
        clear.setAlpha(0);
        gradient.setStops({{0, brush.theme.card}, {1, clear}});
        brush.painter.fillRect(rect, gradient);
    };
    const QRectF& area = layout.area;
    const double cut = area.top() - layout.passes.front().top;
    const bool onlyBoundaryIsCut = layout.passes.front().figure->pass.value > 0 && std::abs(cut - boundaryHeight) < 8;
    if (cut > 1 && !onlyBoundaryIsCut) {
        fade(area.topLeft(), {0, 1}, {area.left(), area.top() - 1, area.width(), depth});
    }
    if (layout.passes.back().top + layout.passes.back().rows.height > area.bottom() + 1) {
        fade(area.bottomLeft(), {0, -1}, {area.left(), area.bottom() - depth + 1, area.width(), depth});
    }
}

void paintScrollMark(const Brush& brush, const PictureLayout& layout) {
    const QRectF& plot = layout.plot;
    const double share = plot.width() / layout.current.columns.width();
    if (share >= 0.999) {
        return;
    }
    const QRectF track(plot.left(), plot.bottom() + 1, plot.width(), 4);
    const double width = std::max(12.0, share * track.width());
    brush.box(track, 2, brush.theme.idleFill, Qt::NoPen);
    brush.box({track.left() + layout.camera.pan / (1 - share) * (track.width() - width), track.top(), width, 4}, 2,
              brush.theme.outline, Qt::NoPen);
}

} // namespace

QString passTitle(const Plan& plan, PassIndex pass) {
    const Pass& launch = plan.passes[pass];
    return QString("Pass %1 · %2")
        .arg(pass.value + 1)
        .arg(QString::fromStdString(launch.label.empty() ? launch.kernel : launch.label));
}

void coverSpill(const Brush& brush, const QRectF& kept) {
    if (brush.painter.paintEngine()->type() != QPaintEngine::SVG) {
        return;
    }
    QPainterPath outside;
    outside.addRect(brush.painter.window());
    outside.addRect(kept);
    brush.painter.fillPath(outside, brush.theme.card);
}

void paintStillPicture(const Brush& brush, const Scene& scene, const PictureLayout& layout, const Moment& moment) {
    paintPasses(brush, scene, layout, moment, layout.plot, paintPlot);
    paintPasses(brush, scene, layout, moment, layout.plot,
                [&](const PassCanvas& canvas) { paintCostTints(canvas, moment.cost); });
    coverSpill(brush, layout.plot);
    paintPasses(brush, scene, layout, moment, layout.area, paintMargin);
    const Recording& recording = scene.recording();
    if (layout.end && recording.passes.size() < recording.plan.passes.size() &&
        *layout.end + boundaryHeight < layout.area.bottom()) {
        paintBoundary(brush, layout.area, *layout.end,
                      passTitle(recording.plan, recording.passes.endKey()) + " never ran", false);
    }
    paintFades(brush, layout);
    paintScrollMark(brush, layout);
}

void paintMovingPicture(const Brush& brush, const Scene& scene, const PictureLayout& layout, const Moment& moment) {
    paintPasses(brush, scene, layout, moment, layout.plot, [&](const PassCanvas& canvas) {
        paintArrivals(canvas);
        paintCostMarks(canvas, moment.cost);
        paintLitCells(canvas);
        paintTravellers(canvas);
    });
    if (moment.finding) {
        // The ring around the last column reaches into the margin.
        paintPasses(brush, scene, layout, moment, layout.plot.adjusted(0, 0, 6, 0), [&](const PassCanvas& canvas) {
            paintFinding(canvas, scene.recording().findings[*moment.finding]);
        });
    }
}

} // namespace lanescope::diagram
