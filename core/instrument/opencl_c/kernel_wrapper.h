#pragma once

#include "core/instrument/lower/program_writer.h"

namespace lanescope::instrumenter {

/// Adds the kernel that the host launches. It has the original's name and arguments, owns the local memory and the
/// work-item's context, and calls the original's lowered body. A width of 0 leaves sub-groups to the device.
void addKernelWrapper(ProgramWriter& program, const clang::FunctionDecl& kernel, std::uint32_t subGroupWidth);

} // namespace lanescope::instrumenter
