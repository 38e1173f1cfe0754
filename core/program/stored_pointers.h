#pragma once

#include "core/program/log_format.h"

// CUDA lets device memory hold pointers, which OpenCL does not. A kernel that is given such memory has a further
// parameter for each pointer in an element: a buffer that holds, end to end, all that those pointers lead to.

namespace lanescope {

/// Only a host can set such pointers, so a kernel that has any is refused without this macro.
inline constexpr std::string_view storedPointersMacro = "LANESCOPE_STORED_POINTERS";

/// The `symbol` of such a parameter. Its `position` is that of the parameter that holds the pointers, and its `offset`
/// is theirs in an element. A type that leads back to itself has these parameters only where it comes first.
inline constexpr std::string_view pointeeSymbol = "*";

/// Marks a pointer that the host has stored. It numbers objects as if its kernel were the program's only one.
inline constexpr std::uint64_t storedPointerBit = std::uint64_t{1} << 63;

inline bool isPointee(const KernelParameter& parameter) {
    return parameter.symbol == pointeeSymbol;
}

} // namespace lanescope
