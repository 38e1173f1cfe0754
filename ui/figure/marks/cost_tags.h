#pragma once

#include "ui/figure/display/brush.h"
#include "ui/figure/flow/cost_marks.h"

namespace lanescope::diagram {

/// Into banks or sectors.
bool dividesMemory(const CostView& view);

/// What lies over a cell to show its bank or sector.
Colour tintOf(const DataFlow& flow, const Value& value, const CostView& view);

struct CostTag {
    CostMark mark;
    QRectF cell;
    /// Of the tag's middle.
    double height = 0;
};

/// Gives false, and draws nothing, if cells of this pitch have no room for the words.
bool drawCostTags(const Brush& brush, std::span<const CostTag> tags, CostView::Overlay overlay, double pitch);
/// Of a mark without words.
Colour colourOf(const CostMark& mark);

} // namespace lanescope::diagram
