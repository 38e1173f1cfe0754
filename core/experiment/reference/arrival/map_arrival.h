#pragma once

#include "core/experiment/reference/arrival/operands.h"
#include "core/experiment/reference/elementwise.h"

namespace lanescope::spec {

/// As judgeMap, but where a floating-point value is right with or without an operand, other operands are tried.
Verdict judgeMapAndArrival(const Elementwise& map, const Array& result, const Plan& plan, Operands buffers,
                           const DeviceRuns& runs);

} // namespace lanescope::spec
