#pragma once

#include <cstdint>
#include <string_view>

namespace lanescope {

/// Among InstrumentedProgram::unmodifiedOptions, it says that the unmodified source has NVIDIA's instructions behind
/// the sub-group functions. It then builds although the traced form emulates them, and is right for whole warps.
inline constexpr std::string_view warpIntrinsicsOption = "-DLS_WARP_INTRINSICS";
inline constexpr std::uint32_t nvidiaWarpWidth = 32;

} // namespace lanescope
