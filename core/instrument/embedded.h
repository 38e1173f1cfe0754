#pragma once

#include <string_view>

namespace lanescope::instrumenter {

/// The files under runtime/, which every instrumented program starts with.
extern const std::string_view runtimeText;

/// Clang's opencl-c-base.h, built in so that an installed Lanescope needs no Clang headers.
extern const std::string_view openClBaseHeader;

} // namespace lanescope::instrumenter
