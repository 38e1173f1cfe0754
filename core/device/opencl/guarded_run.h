#pragma once

#include "core/device/opencl/device_session.h"

namespace lanescope {

/// Runs the instrumented kernels once, and checks their logs as they come. A runaway loop ends the run at its pass.
RunOutcome runGuarded(DeviceSession& session, const GuardedRun& request, const Announce& announce);

} // namespace lanescope
