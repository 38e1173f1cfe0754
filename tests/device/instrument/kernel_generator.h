#pragma once

#include "core/program/program_map.h"

namespace lanescope {

/// A random kernel `probe(global const int* in, global int* out)` for 32 work-items in groups of 8, with 32 inputs
/// and 16 outputs each. It has no race and no undefined behaviour, so every correct compiler gives one result.
std::string randomKernel(std::uint32_t seed, Language language = Language::OpenClC);

} // namespace lanescope
