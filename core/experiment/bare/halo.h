#pragma once

#include "core/experiment/bare/reading.h"

namespace lanescope::bare {

/// The cells that a declared array has beyond one for each work-item.
struct Halo {
    std::size_t extent = 0;
    std::size_t cells = 0;
};

/// Work-items store side by side from one place in a tile, and those that load the far halo from another. The group is
/// as wide as the gap between the two.
std::optional<Halo> haloOf(const Reading& reading);

} // namespace lanescope::bare
