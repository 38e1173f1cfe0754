#pragma once

#include "core/experiment/experiment.h"

namespace lanescope {

enum class ExerciseProgress : std::uint8_t { Untried, Tried, Solved };

/// Kept with the user's settings.
ExerciseProgress progressOf(const Experiment& exercise);
/// An exercise that was solved once stays solved.
void noteProgress(const Experiment& exercise, ExerciseProgress progress);

} // namespace lanescope
