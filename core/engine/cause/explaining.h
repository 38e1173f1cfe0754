#pragma once

#include "core/engine/run_request.h"
#include "core/engine/runner.h"

namespace lanescope {

/// Adds clues to a recording that has been judged, and a finding where they amount to a cause. `reference` is the run
/// of a reference kernel, if there was one.
void explainResult(Runner& runner, const RunRequest& request, const std::optional<Recording>& reference,
                   Recording& recording);

} // namespace lanescope
