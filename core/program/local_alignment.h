#pragma once

#include <cstddef>

namespace lanescope {

/// Of each array in the local memory that logformat::OwnLocalBytes counts. It is that of the widest type.
inline constexpr std::size_t localAlignment = 128;

} // namespace lanescope
