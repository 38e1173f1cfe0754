#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lanescope {

inline constexpr std::size_t mostCapturedLaunches = 256;
inline constexpr std::uint64_t mostCapturedBytes = std::uint64_t{1} << 30;
/// Of what the program reads back, which is kept besides.
inline constexpr std::uint64_t mostReadBackBytes = mostCapturedBytes / 2;

/// Which launches to capture. A program's launches are numbered from 1, whatever their kernel.
struct LaunchSelection {
    /// Empty for all.
    std::vector<std::string> kernels;
    std::uint64_t first = 1;
    std::uint64_t last = UINT64_MAX;
};

} // namespace lanescope
