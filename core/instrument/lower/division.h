#pragma once

#include "core/instrument/lower/function_writer.h"

namespace lanescope::instrumenter {

/// The divisor for an integer `/` or `%`. Where the result would be undefined, that is logged and it is one.
Value guardedDivisor(FunctionWriter& writer, const clang::BinaryOperator& division, const Value& dividend,
                     const Value& divisor);

} // namespace lanescope::instrumenter
