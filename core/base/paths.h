#pragma once

#include <filesystem>
#include <string_view>

namespace lanescope {

/// The folder of installed data, found from the running program so that the installed tree can move.
std::filesystem::path dataDirectory();

/// The `lanescope` that users start.
std::filesystem::path mainProgram();

/// One of Lanescope's own helper programs, such as `lanescope-worker`.
std::filesystem::path helperProgram(std::string_view name);

} // namespace lanescope
