#pragma once

#include "core/engine/runner.h"
#include "core/experiment/experiment.h"

namespace lanescope {

/// Runs another kernel on the buffers that a run started with, so that it makes the same result. Its arguments are
/// those of the run, by name or else by position, and its launch is the first of a few in which it has no findings and
/// writes all that it can. Throws InputError if there is none.
Recording runOtherKernel(Runner& runner, const Recording& recording, const Expectation& other);

} // namespace lanescope
