#pragma once

#include "core/device/opencl/device_session.h"

namespace lanescope {

TimedOutcome timePlain(DeviceSession& session, const TimedRun& request, const Announce& announce);

} // namespace lanescope
