#pragma once

#include "core/instrument/opencl_c/builtins.h"

namespace lanescope::instrumenter {

/// The order or the scope that a call names in an argument, or `absent` if it has no such argument.
/// One that is not a constant counts as the strongest.
MemoryOrder orderIn(const FunctionWriter& writer, const BuiltinCall& call, unsigned argument, MemoryOrder absent);
MemoryScope scopeIn(const FunctionWriter& writer, const BuiltinCall& call, unsigned argument, MemoryScope absent);

/// Writes a fence of the device's own that reaches at least as far as `scope`.
void writeFence(FunctionWriter& writer, MemoryScope scope);

} // namespace lanescope::instrumenter
