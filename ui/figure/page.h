#pragma once

#include "ui/figure/heading.h"
#include "ui/figure/layout.h"

#include <QMarginsF>

namespace lanescope::diagram {

/// Of a slide and of a GIF's frame, at scale 1. A screen of 1920 by 1080 scales it by 1.76.
inline constexpr QSize slideSize(1088, 612);

/// Around the picture. The upper one holds the heading.
inline constexpr QMarginsF pictureMargins(18, 10 + headingHeight, 12, 7);

/// The heading and the picture on a surface of some size. Its rectangles are in pixels before scaling.
struct Page {
    Page(QSizeF size, double scale);
    /// The picture has the heading's room too.
    static Page bare(QSizeF size, double scale);

    double scale = 1;
    QRectF heading;
    QRectF picture;

    /// What the window and every export show. Either part may be left out.
    [[nodiscard]] DisplayList draw(const std::optional<Heading>& words, const Layout* layout) const;
};

/// The scale that suits a surface: 1 in a small window, about 1.75 on a whole 1080p screen.
double scaleFor(QSizeF size);

} // namespace lanescope::diagram
