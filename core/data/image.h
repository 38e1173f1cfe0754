#pragma once

#include "core/data/input.h"

namespace lanescope {

/// Judged by the file's name.
bool isImageFile(const std::filesystem::path& path);

/// What FileInput::column may be for an image.
std::vector<std::string> imageColumns();

/// The levels, row by row: 0 to 255, or to 65535 in a 16-bit image. Read as grey, a colour gives its brightness.
ShapedArray readImage(const FileInput& file, const InputRules& rules);

} // namespace lanescope
