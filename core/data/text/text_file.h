#pragma once

#include "core/data/input.h"

namespace lanescope {

/// Text is UTF-8 unless it starts with another encoding's byte order mark.
std::string decodeText(std::string bytes);

/// Anything but UTF-8 is taken for Latin-1, in which no two names become one.
std::string readableName(const std::string& bytes);

/// A large file that is no text, needs a choice or has too many numbers is refused before it is held in memory.
ShapedArray readTextFile(const FileInput& file, const InputRules& rules);

/// Reads only the start of the file.
std::vector<std::string> columnsOfTextFile(const std::filesystem::path& path);

} // namespace lanescope
