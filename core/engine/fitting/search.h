#pragma once

#include "core/engine/fitting/trial.h"

namespace lanescope::bare {

/// Adjusts a guess until its statements run and it causes no fault, or a fixed amount of work is spent. A fault counts
/// as the guess's only if it goes away while its statements and their loops run as they did.
Guess searchFrom(const Guess& first, TrialRunner& trials);

} // namespace lanescope::bare
