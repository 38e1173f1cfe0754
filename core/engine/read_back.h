#pragma once

#include "core/engine/runner.h"
#include "core/experiment/experiment.h"

namespace lanescope {

/// How an experiment names the device that it was captured on. Another driver may round differently.
std::string deviceWithDriver(const DeviceInfo& device);

/// Holds a run of a captured experiment to what its program read back. Gives nothing if they agree, if the experiment
/// has changed since, or if findings, atomics or another device's rounding can explain a difference.
std::optional<Verdict> judgeReplay(Runner& runner, const Experiment& experiment, const Recording& recording);

/// The cells that a captured program read back although nothing had written them: a finding for each buffer.
std::vector<Finding> findUnwrittenReadBacks(const Experiment& experiment, const Recording& recording);

} // namespace lanescope
