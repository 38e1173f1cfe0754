#pragma once

#include "core/analysis/lineage.h"
#include "core/engine/run_request.h"
#include "core/engine/runner.h"

namespace lanescope {

/// Asks for footprints where the request may need them and they cost little.
Coverage withFootprints(Coverage coverage, const RunRequest& request, const Plan& plan);

/// Runs a plan again for its footprints. They are empty if the device has no room for them.
Footprints takeFootprints(Runner& runner, const Plan& plan);

/// Who gave a cell its value, if a kernel did. Runs the passes before it again where the recording does not tell.
std::optional<Footprint::Writer> findWriter(Runner& runner, const Recording& recording, BufferCell cell);

} // namespace lanescope
