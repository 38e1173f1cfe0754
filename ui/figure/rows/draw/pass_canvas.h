#pragma once

#include "ui/figure/marks/cell_look.h"
#include "ui/figure/rows/picture_layout.h"
#include "ui/figure/shown_pass.h"
#include "ui/figure/wording.h"

namespace lanescope::diagram {

/// All that is needed to draw one pass at one moment.
struct PassCanvas : Brush, ShownPass {
    PassCanvas(const Brush& brush, const Scene& scene, const PictureLayout& picture, const PassLayout& layout,
               const Moment& moment);

    const PictureLayout& picture;
    const PassLayout& layout;
    const Figure& figure;
    /// The step on show, if it is in this pass.
    std::optional<StepIndex> current;
    StepIndex toCome;
    /// The whole pass is still to come.
    bool future = false;
    /// Null unless a cell or a work-item is picked.
    const Lighting* lighting = nullptr;
    std::vector<Spot> litSpots;
    /// Of the step on show. Empty in any other pass.
    const CostMarks& costs;
    /// Steps that are taken whole play together if they make one row between them. Otherwise only the last plays.
    StepIndex firstPlaying;
    /// The cells in sight that those steps write, with the events that do, in the order of their turns.
    std::map<CellIndex, std::vector<EventIndex>> writers;

    [[nodiscard]] bool isPlaying(StepIndex step) const { return current && step <= *current && step >= firstPlaying; }
    [[nodiscard]] std::uint32_t turnOf(EventIndex event) const;
    /// A motion, within the turn of the work-item that an event belongs to.
    [[nodiscard]] Motion during(EventIndex event, Motion motion) const;
    /// Whether a cell's writers are atomics, and few enough to be watched one by one.
    [[nodiscard]] bool queuesAt(std::span<const EventIndex> events) const;

    /// What the lighting leaves out is faded.
    [[nodiscard]] double opacityOf(bool lit) const { return lit || lighting == nullptr ? 1 : unlitOpacity; }
    /// Whether the making of a cell is shown: not that of one which the followed work-item only reads.
    [[nodiscard]] bool isLit(CellIndex cell) const;
    /// None unless it is lit.
    [[nodiscard]] Relation relationOf(const Edge& edge) const {
        return lighting != nullptr ? lighting->dependencies[edge.dependency] : Relation::None;
    }

    [[nodiscard]] bool inSight(double top, double bottom) const;
    [[nodiscard]] bool inSight(RowIndex row) const;
    [[nodiscard]] bool inSight(const QRectF& rect) const;
    /// The first column in sight, and the one after the last.
    [[nodiscard]] std::pair<int, int> columnsInSight(bool seamless = false) const;
    [[nodiscard]] std::pair<int, int> framesInSight() const;
    /// The column under which a work-item of a frame is marked.
    [[nodiscard]] double laneCentre(int frame, std::size_t item) const;
};

// Each draws one layer of a pass. They are listed from the back to the front.

void drawFrames(const PassCanvas& canvas);
void drawEarlierEdges(const PassCanvas& canvas);
void drawBarriers(const PassCanvas& canvas);
void drawLitEdges(const PassCanvas& canvas);
void drawCurrentEdges(const PassCanvas& canvas);
void drawCells(const PassCanvas& canvas);
void drawFrameLabels(const PassCanvas& canvas);
void drawCollectives(const PassCanvas& canvas);
void drawCostTints(const PassCanvas& canvas);
/// From here on, layers change with the phase.
void drawArrivals(const PassCanvas& canvas);
void drawWriters(const PassCanvas& canvas);
void drawCostMarks(const PassCanvas& canvas);
void drawLitCells(const PassCanvas& canvas);
void drawTravellers(const PassCanvas& canvas);
void drawFinding(const PassCanvas& canvas, const Finding& finding);

/// Under the picture, for the current pass.
void drawWarpStrip(const PassCanvas& canvas);

/// Left of the plot, and across it.
void drawRowLabels(const PassCanvas& canvas);
void drawBoundary(const Brush& brush, const QRectF& area, double top, const QString& title, bool passed);

/// Where drawFrameLabels() puts the names of the work-groups.
std::vector<QRectF> frameLabelRects(const PassCanvas& canvas);

/// The current step's edges that are in sight, thinned out where they would merge into a blot.
/// With `andFeeders`, also the edges that brought the parked values that it uses.
std::vector<const Edge*> currentEdges(const PassCanvas& canvas, bool andFeeders);

} // namespace lanescope::diagram
