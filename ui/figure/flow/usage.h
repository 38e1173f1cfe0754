#pragma once

#include "ui/figure/flow/draft.h"

#include <limits>
#include <map>

namespace lanescope::diagram {

/// How a pass uses one memory.
struct Usage {
    /// One more than the highest element touched.
    std::int64_t end = 0;
    /// How many elements before the first it strays to.
    std::int64_t lead = 0;
    /// The strides at which each group keeps to a tile of its own.
    std::int64_t lowestStride = 1;
    std::int64_t highestStride = std::numeric_limits<std::int64_t>::max();
    /// The most elements that one work-item reads, or writes, in one step.
    std::int64_t perItem = 1;
    bool addressedByData = false;
    bool written = false;
    /// A loop came back to read more of it.
    bool streamed = false;
    /// Where its first two writes took their values from.
    std::vector<std::int64_t> anchors;
    /// The frame of its first write.
    std::int64_t firstWriter = 0;
    /// Each group writes only the element that has its number.
    bool ownElements = true;
    /// Every write is to element `k * groupSize + item`, and one statement switches between values of `k`.
    bool keepsToLanes = true;
    bool alternates = false;
    std::map<SiteId, std::int64_t> halfOfSite;
};

/// Gives each memory the layout that suits its usage, and the frames their width.
void arrangeColumns(Draft& draft, const Table<StorageIndex, Usage>& usages);

} // namespace lanescope::diagram
