#pragma once

#include "core/engine/measurement.h"
#include "core/engine/run_request.h"
#include "core/engine/runner.h"

namespace lanescope {

/// `runner` is for the request's device. Leaves Measurement::isOverhead to the caller, who has the baseline.
Measurement measureWith(Runner& runner, const RunRequest& request, const Supervision& supervision);

Baseline measureBaseline(Runner& runner, const DeviceInfo& device, const Supervision& supervision);

} // namespace lanescope
