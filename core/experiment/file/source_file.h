#pragma once

#include "core/program/source.h"

namespace lanescope::spec {

// Both throw InputError.

SourceFile readSource(const std::filesystem::path& path);

/// Blanks the C++ around kernels that are wrapped in raw strings. Lines and columns stay as they are.
SourceFile unwrapped(SourceFile file);

} // namespace lanescope::spec
