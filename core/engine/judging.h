#pragma once

#include "core/engine/run_request.h"
#include "core/engine/runner.h"

namespace lanescope {

struct Ruling {
    /// Absent if there is no reference, or the run did not end.
    std::optional<Verdict> verdict;
    /// The run of a reference kernel, if the verdict rests on one.
    std::optional<Recording> reference;
};

/// The one place where a result is called right or wrong. `recording` is a run of the request, guarded or not; of its
/// buffers only those that are compared are needed. Runs more on the device where they alone cannot tell.
Ruling judgeResult(Runner& runner, const RunRequest& request, const Recording& recording);

/// Runs a plan that makes a reference. Throws InputError if that has findings.
Recording runReference(Runner& runner, const Plan& plan);

} // namespace lanescope
