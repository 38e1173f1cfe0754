#pragma once

#include <QRgb>

#include <array>
#include <span>

namespace lanescope {

/// Red, green, blue and opacity.
using Pixel = std::array<int, 4>;

/// One level takes the pixel's brightness, and more take its channels in turn.
template <class Level>
void storePixel(const Pixel& pixel, std::span<Level> levels, int droppedBits = 0) {
    for (std::size_t channel = 0; channel < levels.size(); ++channel) {
        const int level = levels.size() == 1 ? qGray(pixel[0], pixel[1], pixel[2]) : pixel[channel];
        levels[channel] = static_cast<Level>(level >> droppedBits);
    }
}

} // namespace lanescope
