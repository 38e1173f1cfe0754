#pragma once

#include "core/data/array.h"

#include <string>
#include <vector>

namespace lanescope {

/// How a run of numbers is laid out in rows and slices.
struct ArrayShape {
    static constexpr std::size_t mostExtents = 3;

    struct Place {
        std::size_t slice = 0;
        std::size_t row = 0;
        std::size_t column = 0;
    };

    /// In cells, slowest first as in NumPy. Empty if the shape is not known.
    std::vector<std::size_t> extents;
    /// The numbers in one cell: a pixel's colours, or a vector's lanes.
    std::size_t channels = 1;

    [[nodiscard]] bool isKnown() const { return !extents.empty(); }
    [[nodiscard]] bool isGrid() const { return extents.size() > 1; }
    /// Each is 1 if the shape has no such extent.
    [[nodiscard]] std::size_t columns() const;
    [[nodiscard]] std::size_t rows() const;
    [[nodiscard]] std::size_t slices() const;
    /// Both stop growing just past maxElements.
    [[nodiscard]] std::size_t cellCount() const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Place placeOf(std::size_t cell) const;

    /// With as many rows, or slices, as `length` numbers take, of which the last may be short. Flat if the shape is not
    /// known, or cannot be one of so few numbers.
    [[nodiscard]] ArrayShape covering(std::size_t length) const;
    /// "48 × 32", and with channels "46 × 70 × 3".
    [[nodiscard]] std::string toString() const;

    bool operator==(const ArrayShape&) const = default;
};

struct ShapedArray {
    Array values;
    ArrayShape shape;
};

/// The shape of an array with any number of axes. The last of three or four holds channels if it is as short as a
/// colour, and axes beyond the most there may be are folded into the slowest.
ArrayShape shapeOfAxes(std::vector<std::size_t> axes);

/// Reads "48 × 32" or "48x32" as the shape of `length` numbers. One extent may be left to follow from the rest, as in
/// "? × 32". Throws InputError.
ArrayShape parseShape(std::string_view text, std::size_t length);

} // namespace lanescope
