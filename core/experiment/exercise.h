#pragma once

#include "core/experiment/definition.h"

/// An exercise is an experiment whose file has an [exercise] section. All of these throw InputError.
namespace lanescope {

/// One input that an answer must get right, with the parameters that go with it.
struct ExerciseCase {
    Settings settings;
    std::size_t size = 0;
    /// "9 random values, seed 1, group_size 8".
    std::string description;
    double weight = 1;
};

/// In rising order. catalogue() leaves them out, and openExperiment() opens them by their ids.
std::vector<Experiment> builtInExercises();
std::vector<Experiment> lessonsAndExercises();

/// Null if the experiment is no exercise.
const spec::Exercise* exerciseOf(const Experiment& experiment);
/// The same, but an experiment that is no exercise is refused.
const spec::Exercise& requireExercise(const Experiment& experiment);

/// Which of the sources the student completes.
std::size_t starterIndexOf(const Experiment& experiment);
/// The experiment with other text in place of the starter's.
Experiment withAnswer(Experiment experiment, std::string answer);
/// The solution's text, unless the exercise came without one.
std::optional<std::string> solutionOf(const Experiment& experiment);

/// Smallest first. Their sizes may depend on the device's limits.
std::vector<ExerciseCase> casesOf(const Experiment& experiment, const DeviceInfo& device);

inline constexpr double mostPoints = 1e6;

/// What an answer gets that passes every case.
double pointsOf(const spec::Exercise& exercise);
/// The share of a case's points that is lost by exceeding it.
double penaltyOf(const spec::Budget& budget);

} // namespace lanescope
