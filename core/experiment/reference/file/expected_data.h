#pragma once

#include "core/data/input.h"

namespace lanescope::spec {

/// The numbers of a file that a result should equal, and what was lost when they were written.
struct ExpectedData {
    /// In the result's type if that is an integer type which holds them, and otherwise in a wider one.
    ShapedArray data;
    /// The relative error of one rounding to the type that they were computed in, as far as they tell.
    double roundoff = 0;
    /// Text keeps so many digits after the point, and so many in all. Both are absent if it has dropped none.
    std::optional<int> decimals;
    std::optional<int> digits;
    /// For an image, its level of white.
    std::optional<double> white;

    /// The most that dropping digits can have changed a value by.
    [[nodiscard]] double lostDigitsOf(double value) const;
};

/// `buffer` chooses the column of a table that has one of that name, and the length whether an image is read in colour.
ExpectedData loadExpected(const FileInput& file, const std::string& buffer, ScalarType type, std::size_t length);

} // namespace lanescope::spec
