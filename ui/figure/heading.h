#pragma once

#include "ui/figure/display/brush.h"
#include "ui/figure/scene.h"

namespace lanescope::diagram {

/// The words above the picture.
struct Heading {
    QString caption;
    QString detail;
    bool isProblem = false;
    /// The width to keep free at the right of the second line.
    double reserved = 0;
    Language language{};
};

/// Steps are counted among the timeline's stops.
Heading headingOf(const Scene& scene, const Timeline& timeline, const Moment& moment);

inline constexpr double headingHeight = 56;

/// The parts of a detail that fit a width, and the size at which they do.
std::pair<QString, int> fittedDetail(const Brush& brush, const QString& whole, double room);

void drawHeading(const Brush& brush, const QRectF& rect, const Heading& heading);

} // namespace lanescope::diagram
