#pragma once

#include "core/experiment/experiment.h"

namespace lanescope::spec {

/// Throws InputError for a launch that its kernel forbids, and DeviceError for one that the device is too small for.
void checkFit(const Plan& plan, const std::vector<KernelSignature>& kernels, const DeviceInfo& device);

} // namespace lanescope::spec
