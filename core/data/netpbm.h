#pragma once

#include "core/data/input.h"

namespace lanescope {

/// An image's grey levels, row by row.
struct GreyLevels {
    Array levels;
    std::size_t width = 0;
};

/// The bytes start as a PGM or PPM file does.
bool isNetpbm(std::string_view bytes);

/// Gives the samples as they are stored, where image libraries stretch them to 255. Throws InputError.
GreyLevels readNetpbm(std::string_view bytes, const std::filesystem::path& path);

} // namespace lanescope
