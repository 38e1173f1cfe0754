#pragma once

#include "core/engine/measurement.h"
#include "core/engine/run_request.h"
#include "core/engine/runner.h"

namespace lanescope {

/// `runner` is for the request's device. Leaves Measurement::isOverhead to the caller, who has the baseline.
Measurement measureWith(Runner& runner, const RunRequest& request, const Supervision& supervision);

/// Baseline::launchMicroseconds, which is quick to measure.
double measureLaunch(Runner& runner, const DeviceInfo& device);
Baseline measureBaseline(Runner& runner, const DeviceInfo& device, double launchMicroseconds);
Baseline measureBaselineFor(std::size_t traffic, Runner& runner, const DeviceInfo& device, double launchMicroseconds);

} // namespace lanescope
