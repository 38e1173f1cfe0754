#include "core/data/shape.h"

#include "core/base/error.h"
#include "core/data/number_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

std::size_t cappedProduct(std::span<const std::size_t> factors, std::size_t product = 1) {
    constexpr std::size_t cap = maxElements + 1;
    for (const std::size_t factor : factors) {
        product = std::min(std::min(product, cap) * std::min(factor, cap), cap);
    }
    return product;
}

std::size_t extentFromEnd(const ArrayShape& shape, std::size_t position) {
    return position < shape.extents.size() ? shape.extents[shape.extents.size() - 1 - position] : 1;
}

/// A "?" gives zero.
std::vector<std::size_t> axesIn(std::string_view text) {
    constexpr std::string_view separators = " \t,xX*×()[]";
    std::vector<std::size_t> axes;
    for (auto first = text.find_first_not_of(separators); first < text.size();) {
        const auto word = text.substr(first, text.find_first_of(separators, first) - first);
        const auto [extent, misfit] = parseNumber(ScalarType::UInt, word);
        if (word != "?" && (misfit != Misfit::None || extent.bits == 0)) {
            throw InputError(fmt::format("{} is no shape. Write rows × columns, as in 48 x 32.", quoteText(text)));
        }
        axes.push_back(word == "?" ? 0 : extent.bits);
        first = text.find_first_not_of(separators, first + word.size());
    }
    return axes;
}

} // namespace

std::size_t ArrayShape::columns() const {
    return extentFromEnd(*this, 0);
}

std::size_t ArrayShape::rows() const {
    return extentFromEnd(*this, 1);
}

std::size_t ArrayShape::slices() const {
    return extentFromEnd(*this, 2);
}

std::size_t ArrayShape::cellCount() const {
    return cappedProduct(extents);
}

std::size_t ArrayShape::size() const {
    return cappedProduct(extents, channels);
}

ArrayShape::Place ArrayShape::placeOf(std::size_t cell) const {
    if (!isGrid()) {
        return {.column = cell};
    }
    const std::size_t row = cell / columns();
    return extents.size() == 2 ? Place{0, row, cell % columns()} : Place{row / rows(), row % rows(), cell % columns()};
}

ArrayShape ArrayShape::covering(std::size_t length) const {
    ArrayShape shape = *this;
    shape.extents.resize(std::max<std::size_t>(extents.size(), 1));
    shape.extents[0] = 1;
    const std::size_t slab = shape.size();
    if (slab == 0 || slab > length || extents.size() > mostExtents) {
        return {{length}};
    }
    shape.extents[0] = (length + slab - 1) / slab;
    return shape;
}

std::string ArrayShape::toString() const {
    const auto cells = fmt::format("{}", fmt::join(extents, " × "));
    return channels == 1 ? cells : fmt::format("{} × {}", cells, channels);
}

ArrayShape shapeOfAxes(std::vector<std::size_t> axes) {
    ArrayShape shape{std::move(axes)};
    auto& extents = shape.extents;
    constexpr std::size_t mostColours = 4;
    // A small cube is likelier to be a volume than a picture of a few pixels.
    if (extents.size() > 2 && (extents.back() == 1 || extents.back() == 3 || extents.back() == mostColours) &&
        (extents.back() == 1 || extents.size() > ArrayShape::mostExtents || shape.rows() > mostColours)) {
        shape.channels = extents.back();
        extents.pop_back();
    }
    while (extents.size() > ArrayShape::mostExtents) {
        extents[1] = cappedProduct(std::span(extents).first(2));
        extents.erase(extents.begin());
    }
    return shape;
}

ArrayShape parseShape(std::string_view text, std::size_t length) {
    auto axes = axesIn(text);
    if (const auto open = std::ranges::find(axes, 0); open != axes.end()) {
        *open = 1;
        *open = length / std::max<std::size_t>(cappedProduct(axes), 1);
    }
    if (axes.empty() || cappedProduct(axes) != length) {
        throw InputError(fmt::format("{} does not make the {} numbers that there are.", quoteText(text), length));
    }
    return shapeOfAxes(std::move(axes));
}

} // namespace lanescope
