#pragma once

#include "core/program/instrumented_program.h"

namespace lanescope {

/// Parses a program as the device would and rewrites it to guard and log what it does.
/// Throws InputError past a limit, and std::bad_alloc.
/// Only the `lanescope-instrument` helper links this, and with it Clang.
InstrumentedProgram instrument(const InstrumentRequest& given);

} // namespace lanescope
