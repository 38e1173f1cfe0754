#pragma once

#include "core/instrument/opencl_c/builtins.h"

namespace lanescope::instrumenter {

/// Whether floats stand in for halves among a call's arguments or in its result.
bool involvesEmulatedHalf(FunctionWriter& writer, const BuiltinCall& call);

/// The code that gives what such a call would on a device with halves, once it is rounded to the nearest.
/// `arguments` is the code of the call's own.
std::string callOnEmulatedHalves(FunctionWriter& writer, const BuiltinCall& call, std::vector<std::string> arguments);

} // namespace lanescope::instrumenter
