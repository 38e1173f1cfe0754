#pragma once

#include "core/device/opencl/device_session.h"

namespace lanescope {

RunOutcome runPlain(DeviceSession& session, const PlainRun& request, const Announce& announce);

} // namespace lanescope
