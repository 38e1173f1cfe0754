#pragma once

#include "ui/figure/paint/heading.h"
#include "ui/figure/paint/picture.h"

namespace lanescope::diagram {

/// The heading and the picture on a surface of some size. Its rectangles are in pixels before scaling.
struct Page {
    Page(QSizeF size, double scale);

    double scale = 1;
    QRectF heading;
    QRectF picture;

    /// Readies a painter for the page's coordinates.
    void prepare(QPainter& painter) const;
};

/// The scale that suits a surface: 1 in a small window, about 1.75 on a whole 1080p screen.
double scaleFor(QSizeF size);

/// The size at scale 1 of a page that holds the passes from `first` to `last` whole.
QSizeF naturalPageSize(const Scene& scene, Position position, PassIndex first, PassIndex last);

/// What stands still during a step, what moves over it, or both.
enum class Layers : std::uint8_t { Still, Moving, Both };

/// Paints a moment from the painter's origin, as the window would show it. The caller fills the background.
/// Without a camera, the step is brought into sight.
void paintPage(QPainter& painter, const Page& page, const Theme& theme, const Scene& scene, const Timeline& timeline,
               const Moment& moment, const std::optional<Camera>& camera = {}, Layers layers = Layers::Both);

/// A theme for painting a page, whose text grows by the page's scale instead.
Theme unscaled(Theme theme);

} // namespace lanescope::diagram
