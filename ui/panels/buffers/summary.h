#pragma once

#include "ui/panels/buffers/buffer_rows.h"

namespace lanescope {

/// What a row holds, over its written and finite values.
struct Summary {
    /// Absent if there is no such value.
    std::optional<std::pair<Scalar, Scalar>> range;
    /// Up to twelve equal shares of the range.
    std::vector<std::size_t> histogram;
    std::size_t differences = 0;
    /// Of wrong values, one index in each block of cells that holds any, so that a small picture can mark them all.
    std::vector<std::size_t> wrongSpots;

    /// Where a value lies in the range, from 0 to 1.
    [[nodiscard]] double shareOf(double value) const;
};

Summary summarize(const BufferRow& row);

} // namespace lanescope
