#pragma once

#include "core/experiment/reference/arrival/operands.h"
#include "core/experiment/reference/fold.h"

namespace lanescope::spec {

/// As judgeFold, but a floating-point sum or product is verified only once every term is known to have reached it.
Verdict judgeFoldAndArrival(const Fold& fold, const Array& result, const Plan& plan, Operands buffers,
                            const DeviceRuns& runs);

} // namespace lanescope::spec
