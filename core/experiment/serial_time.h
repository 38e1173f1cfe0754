#pragma once

#include "core/experiment/experiment.h"

namespace lanescope {

/// The microseconds that a plain loop on one core of the host takes to compute the experiment's reference, if that
/// is a whole reduction or scan, a compaction or a histogram. A compaction's loop is told which values to keep.
std::optional<double> timeSerially(const Experiment& experiment, const std::vector<KernelSignature>& kernels,
                                   const Plan& plan, const ReferenceRunner& runReference);

} // namespace lanescope
