#pragma once

#include <filesystem>

namespace lanescope::spec {

/// The file's own name or, if the folder has that already, "name-2.ext" and so on.
std::filesystem::path freeFileName(const std::filesystem::path& folder, const std::filesystem::path& file);

} // namespace lanescope::spec
