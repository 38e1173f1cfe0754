#pragma once

#include "core/analysis/inquiry/subject.h"
#include "ui/figure/display/brush.h"

namespace lanescope::diagram {

/// From the least to the most important: where several cells share a pixel, the last wins. Where one work-item is in
/// focus, what the others do is AlsoRead and AlsoWritten.
enum class Look : std::uint8_t {
    Absent,
    Unset,
    Idle,
    Future,
    Carried,
    Held,
    Awaited,
    AlsoRead,
    Read,
    AlsoWritten,
    Written,
    Stray
};

struct Style {
    Colour fill;
    Stroke outline;
    Colour text;
    /// Stands in for all three where a cell is too narrow for them.
    Colour solid;
};

Style styleOf(Look look);
double cornerOf(const QRectF& cell);

/// A sign stands in for an empty text. `longest` is the length of the texts that are to look alike. A pixel of a
/// photograph has its own colour in place of the look's fill.
void drawCell(const Brush& brush, const QRectF& rect, Look look, std::string text, int longest, Colour pixel = {});
/// The text alone. A bit of a binary number can be underlined.
void drawCellText(const Brush& brush, const QRectF& rect, Look look, const std::string& text, int longest,
                  std::optional<std::uint32_t> markedBit);
/// In a cell that the class is to guess.
void drawQuestion(const Brush& brush, const QRectF& rect);

/// Of what lighting leaves out.
inline constexpr double unlitOpacity = 0.3;

Role colourOf(Relation relation);
void drawLitCell(const Brush& brush, const QRectF& cell, Relation relation, bool isLegible);
/// Around the cell that the keys are on.
void drawKeyMark(const Brush& brush, const QRectF& cell);

} // namespace lanescope::diagram
