#pragma once

#include <string_view>
#include <vector>

namespace lanescope::instrumenter {

/// The files under runtime/, which every instrumented program starts with.
extern const std::string_view runtimeText;

/// What takes their place in a program without guards.
extern const std::string_view unguardedText;

/// The files under cuda/include, and those of C that a compiler brings, such as stddef.h. Each comes with its name.
std::vector<std::pair<std::string_view, std::string_view>> cudaHeaders();

/// Holds Clang's other headers, on a computer that has them.
extern const char* const clangResourceFolder;

/// runtime/image.cl, which only programs that use images get.
extern const std::string_view imageText;

/// runtime/nvidia_sub_groups.cl, which goes before an unmodified program instead.
extern const std::string_view nvidiaSubGroupText;

/// Clang's opencl-c-base.h, built in so that an installed Lanescope needs no Clang headers.
extern const std::string_view openClBaseHeader;

} // namespace lanescope::instrumenter
