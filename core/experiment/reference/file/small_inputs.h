#pragma once

#include "core/experiment/reference/verification.h"

namespace lanescope::spec {

/// How far each value of a result has moved in another run. Empty if that gave no result like it.
std::vector<double> movesBetween(const Array& result, const std::optional<Array>& again);

struct JudgedRun {
    const Plan& plan;
    /// The buffer whose values are followed comes first.
    const std::vector<BufferIndex>& inputs;
    const Array& result;
    const DeviceRuns& runs;
    /// A smaller move of the result may be rounding.
    double leastMove = 0;
    /// The result is the file's to the last bit, as a largest value is. Inputs that are not tried then count as seen.
    bool isEqual = false;
};

/// Of the inputs that are not zero but smaller than `showing`, one that reruns do not show to reach the result.
std::optional<std::size_t> firstUnseenInput(const JudgedRun& run, double showing);

} // namespace lanescope::spec
