#pragma once

#include "ui/figure/layout/picture_layout.h"
#include "ui/figure/paint/brush.h"

namespace lanescope::diagram {

/// All that is needed to paint one pass at one moment.
struct PassCanvas : Brush {
    PassCanvas(const Brush& brush, const Scene& scene, const PictureLayout& picture, const PassLayout& layout,
               const Moment& moment);

    const Scene& scene;
    const Recording& recording;
    const Trace& trace;
    const PictureLayout& picture;
    const PassLayout& layout;
    const Figure& figure;
    /// The step on show, if it is in this pass.
    std::optional<StepIndex> current;
    StepIndex toCome;
    /// The whole pass is still to come.
    bool future = false;
    double phase = 1;
    bool withheld = false;
    /// Null unless a cell or a work-item is picked.
    const Lighting* lighting = nullptr;
    bool followsItem = false;

    /// What the lighting leaves out is faded.
    [[nodiscard]] double opacityOf(bool lit) const { return lit || lighting == nullptr ? 1 : 0.3; }
    /// Whether the making of a cell is shown: not that of one which the followed work-item only reads.
    [[nodiscard]] bool isLit(CellIndex cell) const {
        return lighting == nullptr || lighting->relationOf(cell) > (followsItem ? Relation::Behind : Relation::None);
    }

    [[nodiscard]] bool inSight(double top, double bottom) const;
    [[nodiscard]] bool inSight(RowIndex row) const;
    [[nodiscard]] bool inSight(const QRectF& rect) const;
    /// The first column in sight, and the one after the last.
    [[nodiscard]] std::pair<int, int> columnsInSight(bool seamless = false) const;
    [[nodiscard]] std::pair<int, int> framesInSight() const;
    /// The column under which a work-item of a frame is marked.
    [[nodiscard]] double laneCentre(int frame, std::size_t item) const;
    [[nodiscard]] std::size_t groupSize() const { return recording.plan.passes[figure.pass].range.groupSize(); }
};

// Each paints one layer of a pass. They are listed from the back to the front.

void paintFrames(const PassCanvas& canvas);
void paintEarlierEdges(const PassCanvas& canvas);
void paintBarriers(const PassCanvas& canvas);
void paintLitEdges(const PassCanvas& canvas);
void paintCurrentEdges(const PassCanvas& canvas);
void paintCells(const PassCanvas& canvas);
void paintFrameLabels(const PassCanvas& canvas);
void paintCollectives(const PassCanvas& canvas);
/// From here on, layers change with the phase.
void paintArrivals(const PassCanvas& canvas);
void paintLitCells(const PassCanvas& canvas);
void paintTravellers(const PassCanvas& canvas);
void paintFinding(const PassCanvas& canvas, const Finding& finding);

/// Left of the plot, and across it.
void paintRowLabels(const PassCanvas& canvas);
void paintBoundary(const Brush& brush, const QRectF& area, double top, const QString& title, bool passed);

/// Where paintFrameLabels() puts the names of the work-groups.
std::vector<QRectF> frameLabelRects(const PassCanvas& canvas);

QColor colourOf(const Theme& theme, Relation relation);

/// "3", or "(1, 2)" in a launch of several dimensions.
QString idText(std::size_t linear, const Extent& counts, std::uint32_t dimensions);

} // namespace lanescope::diagram
