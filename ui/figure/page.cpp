#include "ui/figure/page.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

constexpr QMarginsF pageMargins(18, 10, 12, 7);
constexpr QSizeF smallestPicture(200, 60);

PictureLayout layOutOnStep(const Page& page, const Scene& scene, Position position) {
    const Camera camera = cameraOnStep(layOutPicture(scene, position, page.picture), position);
    return layOutPicture(scene, position, page.picture, camera);
}

} // namespace

Page::Page(QSizeF size, double pageScale) : scale(pageScale) {
    const QRectF content = QRectF(QPointF(), size / scale).marginsRemoved(pageMargins);
    picture = content.adjusted(0, headingHeight, 0, 0);
    picture.setSize(picture.size().expandedTo(smallestPicture));
    heading = {content.topLeft(), QSizeF(picture.width(), headingHeight)};
}

void Page::prepare(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
}

double scaleFor(QSizeF size) {
    // In steps, so that resizing a window does not render every glyph afresh at each pixel.
    constexpr double steps = 8;
    return std::max(1.0, std::floor(steps * std::min(size.width() / 1060, size.height() / 530)) / steps);
}

QSizeF naturalPageSize(const Scene& scene, Position position, PassIndex first, PassIndex last) {
    return naturalSize(scene, position, first, last).grownBy(pageMargins) + QSizeF(0, headingHeight);
}

void paintPage(QPainter& painter, const Page& page, const Theme& theme, const Scene& scene, const Timeline& timeline,
               const Moment& moment, const std::optional<Camera>& camera, Layers layers) {
    const Theme plain = unscaled(theme);
    const Brush brush{painter, plain};
    painter.save();
    page.prepare(painter);
    if (!scene.recording().passes.empty()) {
        const PictureLayout layout = camera ? layOutPicture(scene, moment.position, page.picture, *camera)
                                            : layOutOnStep(page, scene, moment.position);
        if (layers != Layers::Moving) {
            paintStillPicture(brush, scene, layout, moment);
        }
        if (layers != Layers::Still) {
            paintMovingPicture(brush, scene, layout, moment);
        }
        coverSpill(brush, layout.area.adjusted(-2, 0, 0, 6));
    }
    if (layers != Layers::Moving) {
        paintHeading(brush, page.heading, headingOf(scene, timeline, moment));
    }
    painter.restore();
}

Theme unscaled(Theme theme) {
    theme.textScale = 1;
    return theme;
}

} // namespace lanescope::diagram
