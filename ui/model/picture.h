#pragma once

#include <cstdint>

namespace lanescope {

/// The rows spend their height on time, and the grid spends it on space.
enum class Picture : std::uint8_t { Rows, Grid };

} // namespace lanescope
