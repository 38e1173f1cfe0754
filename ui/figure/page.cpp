#include "ui/figure/page.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {

Page::Page(QSizeF size, double pageScale)
    : scale(pageScale), picture(QRectF(QPointF(), size / scale).marginsRemoved(pictureMargins)) {
    constexpr QSizeF smallestPicture(200, 60);
    picture.setSize(picture.size().expandedTo(smallestPicture));
    heading = {picture.left(), picture.top() - headingHeight, picture.width(), headingHeight};
}

Page Page::bare(QSizeF size, double scale) {
    Page page(size, scale);
    page.picture.setTop(page.heading.top());
    return page;
}

DisplayList Page::draw(const std::optional<Heading>& words, const Layout* layout) const {
    DisplayList list{scale};
    const Brush brush(list);
    if (words) {
        brush.beginLayer();
        drawHeading(brush, heading, *words);
    }
    if (layout != nullptr) {
        layout->draw(brush);
    }
    return list;
}

double scaleFor(QSizeF size) {
    // In steps, so that resizing a window does not render every glyph afresh at each pixel.
    constexpr double steps = 8;
    return std::max(1.0, std::floor(steps * std::min(size.width() / 1060, size.height() / 530)) / steps);
}

} // namespace lanescope::diagram
