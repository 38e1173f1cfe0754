#pragma once

#include "core/data/input.h"

namespace lanescope {

/// The bytes start as a PGM or PPM file does.
bool isNetpbm(std::string_view bytes);

/// Gives the samples as they are stored, where image libraries stretch them to 255. Throws InputError.
ShapedArray readNetpbm(std::string_view bytes, const std::filesystem::path& path, std::size_t channels);

} // namespace lanescope
