#pragma once

#include <cstdint>

namespace lanescope {

/// The rows spend their height on time, and the grid spends it on space. The stages take the place of the rows where an
/// experiment asks for them.
enum class Picture : std::uint8_t { Rows, Grid, Stages };

} // namespace lanescope
