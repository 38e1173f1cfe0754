#pragma once

#include "tests/device/lessons/trial.h"
#include "tests/support/devices.h"

namespace lanescope::oracle {

/// To check every group, on testDevice().
RunRequest requestOf(Experiment lesson, const std::map<std::string, std::string>& parameters, const Scalars& input);

/// A look-back in which no group ever publishes. Gives nothing for other lessons.
std::optional<Experiment> withNoMessageArriving(Experiment lesson);

Plan planOf(const RunRequest& request);

/// Among the buffers as the last pass left them.
Array resultIn(const Table<BufferIndex, Array>& buffers, const Plan& plan);

} // namespace lanescope::oracle
