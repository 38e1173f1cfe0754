#pragma once

#include "core/recording/recording.h"
#include "ui/figure/display/display_list.h"

namespace lanescope::diagram::grid {

struct Sheet;

/// How values become colours where there is no room for numbers.
struct Shading {
    /// A photograph has its own greys or colours. Other numbers go from light to dark in the theme's.
    enum class Kind : std::uint8_t { Numbers, Greys, Colours };

    Kind kind = Kind::Numbers;
    double low = 0;
    double high = 0;

    /// From 0 to 1.
    [[nodiscard]] double amountOf(double number) const;
    [[nodiscard]] Colour colourOf(const ValueType& type, std::span<const std::byte> cell) const;
};

/// From a sample of what a buffer holds before and after a pass.
Shading shadingOf(const Sheet& sheet, const BufferState& before, const BufferState& after);

/// One slice of a buffer, in no more pixels than a screen can show of it. It has no tiles if nothing is written yet.
Mosaic portraitOf(const Sheet& sheet, const BufferState& state, int slice);

} // namespace lanescope::diagram::grid
