#include "ui/slides/draw/slide_layout.h"

namespace lanescope {
namespace {

constexpr double slideMargin = 18;
constexpr double bandShare = 0.19;

} // namespace

SlideLayout::SlideLayout(const Slide& slide, QSizeF size) : whole({}, size), sides(slide.sides.size()) {
    const double width = size.width();
    const double height = size.height();
    if (slide.kind == Frame::Kind::Words) {
        body = {0.1 * width, 0.08 * height, 0.8 * width, 0.8 * height};
        footnote = {body.left(), height - 52, body.width(), 36};
    } else if (slide.kind == Frame::Kind::Listing && sides.size() == 1) {
        headline = {2 * slideMargin, 16, width - 4 * slideMargin, 52};
        body = {slideMargin, 84, 0.62 * width - slideMargin, height - 84 - slideMargin};
        note = QRectF(QPointF(body.right() + 26, body.top() + 8), QPointF(width - 26, body.bottom()));
    } else if (!Frame{slide.kind}.hasPictures()) {
        placeTable(!sides.empty(), !slide.title.isEmpty());
    } else if (sides.size() == 1) {
        slide.isTall ? placeTallStep() : placeStep();
    } else {
        placeSteps();
    }
}

void SlideLayout::placeStep() {
    const double width = whole.width();
    band = {0, (1 - bandShare) * whole.height(), width, bandShare * whole.height()};
    sides.front() = {.caption = {slideMargin, 4, width - 2 * slideMargin, 42},
                     .detail = {slideMargin, 45, width - 2 * slideMargin, 20},
                     .picture = {0, 62, width, band.top() - 62},
                     .source = {0, band.top() + 3, 0.51 * width, band.height() - 3}};
    title = {0.525 * width, band.top() + 6, 0.475 * width - slideMargin, 22};
    note = {title.left(), title.bottom() + 1, title.width(), band.bottom() - title.bottom() - 4};
}

void SlideLayout::placeTallStep() {
    placeStep();
    Side& side = sides.front();
    band = QRectF(QPointF(0.61 * whole.width(), side.detail.bottom() + 4), whole.bottomRight());
    side.picture = QRectF(side.picture.topLeft(), band.bottomLeft());
    title = {band.left() + slideMargin, band.top() + 8, band.width() - 2 * slideMargin, 22};
    note = {title.left(), title.bottom() + 3, title.width(), 0.25 * band.height()};
    side.source = QRectF(QPointF(band.left(), note.bottom() + 6), band.bottomRight());
}

/// With the title and the note side by side.
void SlideLayout::placeBand() {
    const double width = whole.width();
    band = {0, 0.895 * whole.height(), width, 0.105 * whole.height()};
    title = {slideMargin, band.top() + 4, 0.23 * width, band.height() - 6};
    note = {title.right() + 12, title.top(), width - title.right() - 12 - slideMargin, title.height()};
}

void SlideLayout::placeSteps() {
    placeBand();
    const double width = whole.width() / 2;
    const double sourceHeight = 0.125 * whole.height();
    double left = 0;
    for (Side& side : sides) {
        side = {.title = {left + slideMargin, 6, width - 2 * slideMargin, 22},
                .caption = {left + slideMargin, 27, width - 2 * slideMargin, 46},
                .detail = {left + slideMargin, 72, width - 2 * slideMargin, 18},
                .picture = {left, 86, width, band.top() - sourceHeight - 86},
                .source = {left, band.top() - sourceHeight, width, sourceHeight}};
        left += width;
    }
}

void SlideLayout::placeTable(bool hasSides, bool hasBand) {
    band.moveTop(whole.bottom());
    if (hasBand) {
        placeBand();
    }
    const double width = whole.width();
    headline = {slideMargin, 8, width - 2 * slideMargin, 44};
    footnote = {slideMargin, band.top() - (hasSides ? 26 : 44), width - 2 * slideMargin, hasSides ? 24.0 : 42.0};
    body = QRectF(QPointF(0, hasSides ? 86 : 54), QPointF(width, footnote.top()));
    for (std::size_t side = 0; side < sides.size(); ++side) {
        sides[side].title = {static_cast<double>(side) * width / 2 + slideMargin, 56, width / 2 - 2 * slideMargin, 24};
    }
}

QRectF pictureIn(const QRectF& surface) {
    return surface.marginsRemoved(diagram::pictureMargins - QMarginsF(0, diagram::headingHeight, 0, 0));
}

} // namespace lanescope
