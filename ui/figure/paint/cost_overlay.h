#pragma once

#include "ui/figure/paint/pass_canvas.h"

namespace lanescope::diagram {

/// Shades local cells by their bank, or global cells by their sector. It lies over the cells, and is still.
void paintCostTints(const PassCanvas& canvas, const CostView& view);

/// Tags the cells of the current step. It lies over the values that arrive.
void paintCostMarks(const PassCanvas& canvas, const CostView& view);

} // namespace lanescope::diagram
