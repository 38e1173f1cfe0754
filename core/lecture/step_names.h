#pragma once

#include "core/lecture/lecture.h"
#include "core/recording/timeline.h"

namespace lanescope {

/// Counts steps through all passes. Step 0 is the start. Throws InputError past the last.
Position positionOfStep(const Timeline& timeline, std::uint64_t step);
/// The number of the last step at or before a position.
std::uint64_t stepNumberAt(const Timeline& timeline, Position position);

/// The stops that a name stands for, ascending. A statement without a pass is that of the first pass to run it. A fold
/// is opened only if the name picks one turn from within it. Throws InputError if there are none.
std::vector<Position> stopsNamed(const StepName& name, const Recording& recording, Timeline& timeline);

/// A name whose first stop is this one. For a step, it is also its only one.
StepName nameOfStop(const Recording& recording, Position position);

/// `pass 2, turn 3, "scratch[lid + s]"`
std::string describe(const StepName& name);

} // namespace lanescope
