#pragma once

#include "core/program/signature.h"

// What the arguments of a kernel are probably for, judged by their names and types alone.
namespace lanescope::spec {

enum class Meaning : std::uint8_t {
    /// How many elements there are.
    Length,
    Columns,
    Rows,
    /// Both the rows and the columns, as `N` is in a matrix product.
    Side,
    Other,
};

bool holdsData(const KernelParameter& parameter);

/// Results start at zero, because many kernels add to them.
bool isOutput(const KernelParameter& parameter, const KernelSignature& kernel);

Meaning meaningOf(const KernelParameter& parameter, const KernelSignature& kernel);

/// A value with which an argument of no known meaning lets the kernel do something.
std::string usualValue(const KernelParameter& parameter);

/// The side of the square tiles that a 2-D kernel declares in local memory, which its groups must match. 0 if none.
std::uint32_t tileSide(const KernelSignature& kernel);

} // namespace lanescope::spec
