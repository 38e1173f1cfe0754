#pragma once

#include "ui/figure/page.h"
#include "ui/slides/slide.h"

namespace lanescope {

using diagram::slideSize;

/// A chart on a slide has larger text than one in a card.
inline constexpr double chartTextScale = 1.3;

/// Where the parts of a slide stand. What its kind has no use for is empty.
struct SlideLayout {
    struct Side {
        QRectF title;
        QRectF caption;
        QRectF detail;
        /// With its margins: see pictureIn().
        QRectF picture;
        QRectF source;
    };

    SlideLayout(const Slide& slide, QSizeF size);

    QRectF whole;
    std::vector<Side> sides;
    QRectF headline;
    /// The source, the counts, the chart or the words.
    QRectF body;
    QRectF footnote;
    /// The tinted foot of the slide, or the side of a tall one.
    QRectF band;
    QRectF title;
    QRectF note;

private:
    void placeStep();
    void placeTallStep();
    void placeBand();
    void placeSteps();
    void placeTable(bool hasSides, bool hasBand);
};

/// The area that a layout gets, within the margins that a view of it has too.
QRectF pictureIn(const QRectF& surface);

} // namespace lanescope
