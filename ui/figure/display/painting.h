#pragma once

#include "ui/figure/display/display_list.h"
#include "ui/kit/theme/theme.h"

class QPainter;

namespace lanescope::diagram {

/// What stands still during a step, what moves over it, or both.
enum class Layers : std::uint8_t { Still, Moving, Both };

/// From the painter's origin. The caller fills the background. Text grows by the list's scale, not the theme's.
void paint(QPainter& painter, const DisplayList& list, const Theme& theme, double phase = 1,
           Layers layers = Layers::Both);

QColor resolve(const Colour& colour, const Theme& theme);

/// How a motion has changed its shapes by some phase.
struct Pose {
    double opacity = 1;
    QPointF offset;
    double scale = 1;
};

Pose poseAt(const Motion& motion, double phase);

} // namespace lanescope::diagram
