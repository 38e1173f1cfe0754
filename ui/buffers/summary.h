#pragma once

#include "ui/buffers/buffer_rows.h"

namespace lanescope {

/// What a row holds, over its written and finite values.
struct Summary {
    /// Absent if there is no such value.
    std::optional<std::pair<Scalar, Scalar>> range;
    /// Equal shares of the range.
    std::array<std::size_t, 12> histogram{};
    std::size_t differences = 0;

    /// Where a value lies in the range, from 0 to 1.
    [[nodiscard]] double shareOf(double value) const;
};

Summary summarize(const BufferRow& row);

} // namespace lanescope
