#pragma once

#include "core/program/source.h"

#include <algorithm>

// A sound program may use what Lanescope leaves out. Its author is not to be told that it does not compile.

namespace lanescope {

inline constexpr std::string_view unsupportedOpening = "Lanescope does not support ";

/// The message of such an error. `feature` is a noun: "textures".
inline std::string unsupported(std::string_view feature) {
    return std::string(unsupportedOpening).append(feature).append(".");
}

/// Whether any error is one. The others often follow from it.
inline bool usesUnsupported(const std::vector<Diagnostic>& diagnostics) {
    return std::ranges::any_of(diagnostics,
                               [](const Diagnostic& each) { return each.message.starts_with(unsupportedOpening); });
}

} // namespace lanescope
