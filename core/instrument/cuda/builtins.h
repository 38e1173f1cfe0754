#pragma once

#include "core/instrument/opencl_c/builtins.h"

/// The primitives that CUDA's headers have beyond OpenCL C's own.
namespace lanescope::instrumenter::cuda {

/// Any call in CUDA of a function that has no body.
Value lowerBuiltin(FunctionWriter& writer, const BuiltinCall& call);

/// Whether the arguments of such a function are only words for people.
bool ignoresArguments(std::string_view name);

Value lowerPrint(FunctionWriter& writer, const BuiltinCall& call);

/// The primitives in which the lanes of a mask meet. Nothing for any other.
std::optional<Value> lowerLanes(FunctionWriter& writer, const BuiltinCall& call);

} // namespace lanescope::instrumenter::cuda
