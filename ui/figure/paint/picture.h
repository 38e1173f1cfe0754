#pragma once

#include "ui/figure/layout/overview_layout.h"
#include "ui/figure/layout/picture_layout.h"
#include "ui/figure/paint/brush.h"

namespace lanescope::diagram {

/// What stays the same throughout a step, so that a view can keep it as an image.
void paintStillPicture(const Brush& brush, const Scene& scene, const PictureLayout& layout, const Moment& moment);
/// What changes with the phase, and lies on top of the rest.
void paintMovingPicture(const Brush& brush, const Scene& scene, const PictureLayout& layout, const Moment& moment);

/// Qt's SVG generator ignores clipping, so there this paints over what has spilled out of a rectangle.
void coverSpill(const Brush& brush, const QRectF& kept);

/// `wanted` is a group that the user has picked and is waiting for.
void paintOverview(const Brush& brush, const Scene& scene, const OverviewLayout& layout, PassIndex current,
                   std::optional<std::pair<PassIndex, GroupIndex>> wanted);

/// "Pass 2 · reduce · 2 → 1"
QString passTitle(const Plan& plan, PassIndex pass);

} // namespace lanescope::diagram
