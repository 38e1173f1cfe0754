#pragma once

#include "ui/figure/rows/figure.h"

namespace lanescope::diagram {

/// The groups of a launch as a grid. A 1-D launch wraps, and the planes of a 3-D one stand side by side.
struct GroupGrid {
    explicit GroupGrid(const NdRange& range);

    Extent counts;
    std::size_t columns = 1;
    std::size_t rows = 1;

    /// Nothing between planes and after the last group.
    [[nodiscard]] std::optional<GroupIndex> groupAt(std::size_t column, std::size_t row) const;
    /// Its column and row.
    [[nodiscard]] std::pair<std::size_t, std::size_t> placeOf(GroupIndex group) const;
};

/// A sample of the data in each group's share of a buffer. Its size does not grow with the launch.
struct GroupHeat {
    /// The buffer, and when it was read: "partial after the pass". Empty if the pass has no buffer.
    std::string subject;
    /// The grid has this many samples, at most one for each group.
    std::size_t columns = 1;
    std::size_t rows = 1;
    /// Row by row, from 0 at `low` to 1 at `high`. NaN where the data is not finite, negative where no group is.
    std::vector<float> amounts;
    double low = 0;
    double high = 0;
};

GroupHeat measureGroups(const Recording& recording, const Figure& figure);

} // namespace lanescope::diagram
