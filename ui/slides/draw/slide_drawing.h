#pragma once

#include "ui/slides/draw/code_drawing.h"
#include "ui/slides/draw/slide_layout.h"
#include "ui/slides/slides.h"

namespace lanescope {

/// All but its pictures and its chart, whose places the layout has.
diagram::DisplayList drawSlide(const Slide& slide, const SlideLayout& layout);

/// One side's picture, in its place. One that is withheld is to be played at phase 0.
diagram::DisplayList drawPicture(const diagram::Scene& scene, const diagram::Moment& moment, const QRectF& surface);

/// The few lines that stand under a side's picture. The slide must outlive them.
CodeBlock sourceUnder(const diagram::Brush& brush, const Slide& slide, const SlideLayout& layout, std::size_t side);

} // namespace lanescope
