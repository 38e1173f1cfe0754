#pragma once

#include "core/instrument/lower/function_writer.h"

namespace lanescope::instrumenter {

/// Where arithmetic is watched, logs an operation whenever `result` is not its true value, and makes that event a
/// source of the result. `operation` is an operator or a built-in function.
Value watchedOperation(FunctionWriter& writer, const clang::Expr& at, const std::string& operation,
                       const std::vector<Value>& operands, const Value& result);

/// The same for a conversion, whose operation is "cast" if it is written out and otherwise "=".
Value watchedConversion(FunctionWriter& writer, const clang::Expr& at, const Value& from, const Value& result);

} // namespace lanescope::instrumenter
