#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lanescope::instrumenter::cuda {

/// Compiles the host code of a source into an object file. In place of device code, the object holds the source's
/// absolute path. Throws InputError with the compiler's errors.
void compileHostSide(const std::filesystem::path& source, const std::vector<std::string>& options,
                     const std::filesystem::path& object);

} // namespace lanescope::instrumenter::cuda
