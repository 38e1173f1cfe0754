#pragma once

#include "core/experiment/plan/buffers.h"
#include "core/experiment/reference/options.h"
#include "core/experiment/reference/verification.h"

namespace lanescope::spec {

/// For a reference that is one of the program's own kernels.
Verdict judgeByKernel(const Context& context, const ReferenceOptions& options, const Plan& plan, const Array& result,
                      const DeviceRuns& runs);

/// The tolerance that is tried first: each output is taken to be rounded once for every input that goes into it.
double guessedTolerance(std::size_t inputs, const Array& result);

} // namespace lanescope::spec
