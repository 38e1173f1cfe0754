#pragma once

#include "core/device/opencl/session.h"

namespace lanescope {

RunOutcome runPlain(Session& session, const PlainRun& request, const Announce& announce);

Timings timePlain(Session& session, const Workload& workload, const Announce& announce);

} // namespace lanescope
