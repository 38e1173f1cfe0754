#pragma once

#include "core/engine/run_request.h"
#include "core/engine/runner.h"

namespace lanescope {

/// The one place where a result is called right or wrong. `recording` is a run of the request, guarded or not; of its
/// buffers only the result is needed. Runs more on the device where the result alone cannot tell.
/// Gives nothing if the experiment has no reference, or the run did not end.
std::optional<Verdict> judgeResult(Runner& runner, const RunRequest& request, const Recording& recording);

/// Runs a plan that makes a reference. Throws InputError if that has findings.
Recording runReference(Runner& runner, const Plan& plan);

} // namespace lanescope
