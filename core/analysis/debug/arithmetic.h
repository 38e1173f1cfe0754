#pragma once

#include "core/data/scalar.h"

// Numbers behave as in OpenCL C, except that signed integers wrap and halves are worked as floats.

namespace lanescope::debug {

Scalar converted(Scalar number, ScalarType type);
/// What the usual arithmetic conversions give.
ScalarType commonType(ScalarType left, ScalarType right);

inline Scalar truthOf(bool holds) {
    return {ScalarType::Int, holds ? 1U : 0U};
}

inline bool isTrue(Scalar number) {
    return number.toDouble() != 0;
}

/// Both give nothing for an operator of integers on fractions, and for an integer divided by zero.
std::optional<Scalar> applyUnary(std::string_view symbol, Scalar operand);
std::optional<Scalar> applyBinary(std::string_view symbol, Scalar left, Scalar right);

} // namespace lanescope::debug
