#pragma once

#include "ui/panels/charts/bench.h"
#include "ui/plot/chart.h"

namespace lanescope {

/// What a chart is about.
struct Study {
    /// What the window shows.
    RunRequest subject;
    /// The input's length, or the greatest of several.
    std::size_t size = 0;

    /// An experiment on the subject's settings, with a generated input if it takes one.
    [[nodiscard]] RunRequest requestFor(const Experiment& experiment, std::size_t length) const;
};

/// A chart, as far as its measurements have arrived.
struct StudyReport {
    Chart chart;
    /// What the numbers are, and whatever is missing from them.
    QStringList notes;
    /// In a sweep, the fastest value, once all are measured.
    std::optional<std::string> best;
};

inline constexpr std::size_t smallestStudySize = 256;

/// A power of four that keeps the device busy for a few milliseconds.
std::size_t fittingStudySize(const Baseline& baseline);

/// The lessons that compute what an experiment does, in teaching order. It is among them, or else follows them.
std::vector<Experiment> ladderOf(const Experiment& experiment, const std::vector<Experiment>& lessons);

/// Why an outcome has no time that counts, in a few words. Empty if it has one.
QString flawOf(const Bench::Outcome& outcome);

// Each asks the bench for what it needs, the most telling first.

/// A line for the subject and for each of `others`, on its own device and on each of `devices`.
StudyReport studySizes(Bench& bench, const Study& study, Chart::Unit unit, const std::vector<Experiment>& others,
                       const std::vector<DeviceInfo>& devices);
StudyReport studyPasses(Bench& bench, const Study& study);
StudyReport studyLadder(Bench& bench, const Study& study, const std::vector<Experiment>& rungs);
/// `current` is the value that the window shows.
StudyReport studySweep(Bench& bench, const Study& study, const Parameter& parameter, const std::string& current);

} // namespace lanescope
