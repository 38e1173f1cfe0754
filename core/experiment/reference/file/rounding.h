#pragma once

#include "core/experiment/reference/verification.h"

namespace lanescope::spec {

/// Expected values, as exactly as a file has kept them.
struct KeptValues {
    /// Doubles.
    Array values;
    /// How far a value lies from all those that would have been written as `wanted`.
    std::function<double(double got, double wanted)> gap;
    /// About half the width of that range.
    std::function<double(double wanted)> grain;
    /// "the file's 3 digits", or empty if they lack nothing worth a mention.
    std::string precision;
    double roundoff = 0;
};

/// Judges floating-point values with no knowledge of how the expected ones were computed. Reruns tell how much the
/// kernels may round, and whether the loss of one input would show beside the difference that there is.
Verdict judgeWithinRounding(const KeptValues& kept, std::optional<double> tolerance, const Plan& plan,
                            const Array& result, const DeviceRuns& runs);

} // namespace lanescope::spec
