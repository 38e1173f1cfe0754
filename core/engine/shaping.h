#pragma once

#include "core/engine/run_request.h"
#include "core/engine/runner.h"

namespace lanescope {

/// Finds the shapes of a recording's memory. Where they are needed and a pass has no trace, it traces one group.
void giveShapes(Runner& runner, const RunRequest& request, Recording& recording);

} // namespace lanescope
