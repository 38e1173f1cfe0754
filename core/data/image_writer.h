#pragma once

#include "core/base/files.h"
#include "core/data/input.h"

namespace lanescope {

/// The values that are black and white in a picture of numbers from `found.low` to `found.high`: 0 and 1 for fractions,
/// else 0 and 255, or else the ends themselves.
ValueRange blackAndWhite(ValueRange found, ScalarType type);

/// Where a value lies between black and white, from 0 to 1. What is no number is black.
double brightnessOf(double value, ValueRange levels);

/// Whether cells of so many numbers can be pixels.
constexpr bool isPixel(std::size_t channels) {
    return channels == 1 || channels == 3 || channels == 4;
}

/// Slices stand one under another. Throws InputError unless the shape is that of an image.
void writePng(const Array& array, const ArrayShape& shape, const ByteSink& write);

} // namespace lanescope
