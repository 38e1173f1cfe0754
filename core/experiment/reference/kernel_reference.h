#pragma once

#include "core/experiment/plan/buffers.h"
#include "core/experiment/reference/options.h"
#include "core/experiment/reference/verification.h"

namespace lanescope::spec {

/// For a reference that is one of the program's own kernels.
Verdict judgeByKernel(const Context& context, const ReferenceOptions& options, const Plan& plan, const Array& result,
                      const DeviceRuns& runs);

} // namespace lanescope::spec
