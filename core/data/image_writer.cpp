#include "core/data/image_writer.h"

#include "core/data/element.h"

#include <QBuffer>
#include <QImage>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

constexpr double brightestByte = 255;
constexpr double brightestDeepLevel = 65535;

template <class Element>
ValueRange finiteRangeOf(std::span<const Element> values) {
    ValueRange range{HUGE_VAL, -HUGE_VAL};
    for (const Element element : values) {
        if (const auto value = static_cast<double>(element); std::isfinite(value)) {
            range = {std::min(range.low, value), std::max(range.high, value)};
        }
    }
    return range;
}

QImage::Format formatFor(std::size_t channels, bool isDeep) {
    if (channels == 1) {
        return isDeep ? QImage::Format_Grayscale16 : QImage::Format_Grayscale8;
    }
    if (channels == 3) {
        return isDeep ? QImage::Format_RGBX64 : QImage::Format_RGBX8888;
    }
    return isDeep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888;
}

/// A kernel that never writes the fourth channel means no picture that cannot be seen.
template <class Element>
bool hasOpacity(std::span<const Element> values, std::size_t channels) {
    for (std::size_t index = 3; channels == 4 && index < values.size(); index += channels) {
        if (static_cast<double>(values[index]) != 0) {
            return true;
        }
    }
    return false;
}

template <class Level, class Element>
QImage imageOf(std::span<const Element> values, const ArrayShape& shape, ValueRange levels) {
    constexpr Level brightest = std::numeric_limits<Level>::max();
    const std::size_t given = hasOpacity(values, shape.channels) ? 4 : std::min<std::size_t>(shape.channels, 3);
    const std::size_t stored = given == 1 ? 1 : 4;
    QImage image(static_cast<int>(shape.columns()), static_cast<int>(shape.rows() * shape.slices()),
                 formatFor(given, sizeof(Level) > 1));
    std::size_t index = 0;
    for (int row = 0; row < image.height(); ++row) {
        auto* pixel = reinterpret_cast<Level*>(image.scanLine(row));
        for (int column = 0; column < image.width(); ++column, pixel += stored, index += shape.channels) {
            std::fill_n(pixel, stored, brightest);
            for (std::size_t channel = 0; channel < given; ++channel) {
                const double value = index + channel < values.size() ? static_cast<double>(values[index + channel]) : 0;
                pixel[channel] = static_cast<Level>(std::lround(brightnessOf(value, levels) * brightest));
            }
        }
    }
    return image;
}

template <class Element>
QImage imageOf(std::span<const Element> values, const ArrayShape& shape) {
    const ValueRange found = finiteRangeOf(values);
    const bool isDeep =
        !isFloatingElement<Element> && found.low >= 0 && found.high > brightestByte && found.high <= brightestDeepLevel;
    return isDeep ? imageOf<std::uint16_t>(values, shape, {0, brightestDeepLevel})
                  : imageOf<std::uint8_t>(values, shape, blackAndWhite(found, scalarTypeOf<Element>));
}

} // namespace

ValueRange blackAndWhite(ValueRange found, ScalarType type) {
    const double white = isFloating(type) && found.high < 2 ? 1 : brightestByte;
    // A mean of white pixels may be rounded to a little more.
    constexpr double rounding = 1e-3;
    return found.low >= -rounding * white && found.high <= (1 + rounding) * white ? ValueRange{0, white} : found;
}

double brightnessOf(double value, ValueRange levels) {
    // Halved, so that the widest range of doubles does not overflow.
    const double share = (value / 2 - levels.low / 2) / (levels.high / 2 - levels.low / 2);
    return share > 0 ? std::min(share, 1.0) : 0;
}

void writePng(const Array& array, const ArrayShape& shape, const ByteSink& write) {
    if (!shape.isGrid() || !isPixel(shape.channels)) {
        throw InputError(fmt::format("A PNG needs rows of pixels with 1, 3 or 4 channels, and these numbers have the "
                                     "shape {}. Give their buffer a shape, or save them as .csv or .npy.",
                                     shape.toString()));
    }
    const QImage image =
        visitType(array.type(), [&]<class Element>(Element) { return imageOf(array.as<Element>(), shape); });
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) {
        throw InputError(fmt::format("The shape {} is too large for a PNG. Save it as .npy.", shape.toString()));
    }
    write({buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
}

} // namespace lanescope
