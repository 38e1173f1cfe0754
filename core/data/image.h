#pragma once

#include "core/data/input.h"

namespace lanescope {

/// Judged by the file's name.
bool isImageFile(const std::filesystem::path& path);

/// The grey levels, row by row: 0 to 255, or to 65535 in a 16-bit image. A colour gives its brightness.
Array readImage(const std::filesystem::path& path, const InputRules& rules);

} // namespace lanescope
