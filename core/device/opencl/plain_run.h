#pragma once

#include "core/device/opencl/session.h"

namespace lanescope {

RunOutcome runPlain(Session& session, const PlainRun& request, const Announce& announce);

TimedOutcome timePlain(Session& session, const TimedRun& request, const Announce& announce);

} // namespace lanescope
