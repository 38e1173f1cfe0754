#pragma once

#include "core/experiment/reference/comparison.h"
#include "core/experiment/reference/verification.h"

namespace lanescope::spec {

struct KernelReference {
    /// It has the buffers of the plan that is judged, at the same indices, and may add its own.
    Plan plan;
    Array expected;
    Comparison comparison;
    /// The tolerance is the experiment's, not our guess.
    bool isToleranceGiven = false;
};

/// Compares a result with a reference kernel's. Nothing is known of what that computes, so where floating-point values
/// are right only within rounding, both run again on coarser inputs, and must then agree far more closely than the
/// loss of one input would let them.
Verdict judgeAgainstKernel(const KernelReference& reference, const Array& result, const Plan& plan,
                           const DeviceRuns& runs);

} // namespace lanescope::spec
