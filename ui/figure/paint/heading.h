#pragma once

#include "ui/figure/layout/scene.h"
#include "ui/figure/paint/brush.h"

namespace lanescope::diagram {

/// The words above the picture.
struct Heading {
    QString caption;
    QString detail;
    bool isProblem = false;
};

/// Steps are counted among the timeline's stops.
Heading headingOf(const Scene& scene, const Timeline& timeline, const Moment& moment);

inline constexpr double headingHeight = 56;

/// `reserved` is kept free at the right of the second line.
void paintHeading(const Brush& brush, const QRectF& rect, const Heading& heading, double reserved = 0);

} // namespace lanescope::diagram
