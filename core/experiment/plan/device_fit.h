#pragma once

#include "core/experiment/experiment.h"

namespace lanescope::spec {

/// What a work-group declares and is given.
std::uint64_t localBytesOf(const Pass& pass, const KernelSignature& kernel);

/// Throws InputError for a launch that its kernel forbids, and DeviceError for one that the device is too small for.
/// Drivers answer some of these cases by crashing.
void checkFit(const Plan& plan, const std::vector<KernelSignature>& kernels, const DeviceInfo& device);

} // namespace lanescope::spec
