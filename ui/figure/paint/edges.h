#pragma once

#include "ui/figure/paint/pass_canvas.h"

namespace lanescope::diagram {

/// The current step's edges that are in sight, thinned out where they would merge into a blot.
/// With `andFeeders`, also the edges that brought the parked values that it uses.
std::vector<const Edge*> currentEdges(const PassCanvas& canvas, bool andFeeders);

} // namespace lanescope::diagram
