#pragma once

#include <string_view>

namespace lanescope::instrumenter {

/// The files under runtime/, which every instrumented program starts with.
extern const std::string_view runtimeText;

/// runtime/image.cl, which only programs that use images get.
extern const std::string_view imageText;

/// runtime/nvidia_sub_groups.cl, which goes before an unmodified program instead.
extern const std::string_view nvidiaSubGroupText;

/// Clang's opencl-c-base.h, built in so that an installed Lanescope needs no Clang headers.
extern const std::string_view openClBaseHeader;

} // namespace lanescope::instrumenter
