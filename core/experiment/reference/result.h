#pragma once

#include "core/experiment/experiment.h"

namespace lanescope {

/// Where a bare kernel or a .sim file without `dump` left its result, which a signature alone cannot tell: the last
/// buffer that the run changed. Nothing if the plan's own choice stands.
std::optional<BufferIndex> writtenResult(const Experiment& experiment, const Plan& plan,
                                         const std::vector<KernelSignature>& kernels,
                                         const std::function<const Array&(BufferIndex)>& afterRun);

} // namespace lanescope
