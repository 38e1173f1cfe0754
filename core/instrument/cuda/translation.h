#pragma once

#include "core/instrument/parse/parsed_program.h"

namespace lanescope::instrumenter::cuda {

/// Gives a CUDA program that has been rewritten with guards its build options for a version of OpenCL C, and as its
/// unmodified source a translation without guards. That stays empty if the device could not run it.
void completeTranslation(const DeviceInfo& device, const ParsedProgram& parsed,
                         const std::vector<const clang::FunctionDecl*>& kernels, std::uint32_t version,
                         InstrumentedProgram& result);

} // namespace lanescope::instrumenter::cuda
