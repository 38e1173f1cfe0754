#pragma once

#include "ui/figure/display/brush.h"
#include "ui/figure/flow/cost_marks.h"

namespace lanescope::diagram {

/// Work-items are round, as cells are square.
inline constexpr double laneDiameter = 15;

enum class LaneLook : std::uint8_t { Idle, Waiting, Working };

struct Lane {
    std::size_t number = 0;
    /// Of its group.
    std::size_t count = 1;
};

/// With its number, if those of its whole group fit.
void drawLane(const Brush& brush, QPointF centre, double diameter, Lane lane, LaneLook look);

/// The same motion, within one of a step's turns.
Motion inTurn(Motion motion, std::uint32_t turn, const Turns& turns);

inline constexpr double warpStripHeight = 44;

/// Whether the overlay is about what warps do, and so comes with a strip of them.
bool showsWarps(const CostView& view);
/// It has such a strip, and the area is tall enough for that.
bool hasRoomForWarps(const CostView& view, const QRectF& area);

/// The warps of the group in a slot, side by side, each with its lanes and what the step costs it.
void drawWarps(const Brush& brush, const QRectF& rect, const DataFlow& flow, std::size_t slot, const CostMarks& marks,
               const CostView& view);
/// Beside them, with the width that they assume.
void drawWarpsLabel(const Brush& brush, const QRectF& rect, const CostView& view);

} // namespace lanescope::diagram
