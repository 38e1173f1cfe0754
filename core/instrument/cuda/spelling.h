#pragma once

#include <string>

namespace lanescope::instrumenter::cuda {

/// Visual Studio writes a launch as `kernel << <1, 2 >> > ()`, which nvcc reads and Clang does not. This closes the
/// gaps, and moves nothing else from its line or column.
std::string withLaunchesClosedUp(std::string text);

} // namespace lanescope::instrumenter::cuda
