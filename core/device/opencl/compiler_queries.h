#pragma once

#include "core/device/opencl/device_session.h"

namespace lanescope {

DeviceMacros probeMacros(DeviceSession& session, const ProbeMacros& request, const Announce& announce);

/// Throws BuildError if the source does not build. A driver tells less than Clang does: a type that is not
/// spelt as a number or a vector comes back as bytes.
std::vector<KernelSignature> describeKernels(DeviceSession& session, const DescribeKernels& request,
                                             const Announce& announce);

} // namespace lanescope
