#pragma once

#include "ui/plot/chart.h"
#include "ui/plot/study/gauge.h"

namespace lanescope {

enum class ChartKind : std::uint8_t { Bandwidth, Time, Ladder, Sweep, Passes, Roofline };

/// In the order of ChartKind.
inline constexpr auto chartKindNames =
    std::to_array<std::string_view>({"bandwidth", "time", "ladder", "sweep", "passes", "roofline"});

std::optional<ChartKind> chartKindNamed(std::string_view name);

/// What a chart is about.
struct Study {
    ChartKind kind = ChartKind::Ladder;
    /// What the window shows.
    RunRequest subject;
    /// The input's length, or the greatest of several.
    std::size_t size = 0;
    /// What stands beside the subject. A ladder has all its rungs here, the subject among them.
    std::vector<Experiment> others;
    /// For a sweep, with the value that the window shows.
    std::optional<Parameter> swept;
    std::string current;
    /// Otherwise a stored device, which may be much faster, is shown at the greatest size that it has.
    bool isSizeChosen = false;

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

/// A power of four that keeps the device busy for a few milliseconds. Absent until the gauge can tell.
std::optional<std::size_t> usualSizeOf(const RunRequest& subject, Gauge& gauge);

/// The lessons that compute what an experiment does, in teaching order. It is among them, or else follows them.
std::vector<Experiment> ladderOf(const Experiment& experiment, const std::vector<Experiment>& lessons);
/// The last of those, or the one before if that is the experiment itself.
Experiment rivalOf(const Experiment& experiment, const std::vector<Experiment>& lessons);

/// Those that can be swept, the most telling first.
std::vector<Parameter> sweepable(std::vector<Parameter> parameters);

/// Asks the gauges for what it needs, the most telling first. One that has nothing to show is left out.
StudyReport reportOn(const Study& study, const Gauges& gauges);

/// The chart as the window first shows it, with the request's device beside the shipped measurements. It takes seconds.
StudyReport measureStudy(Engine& engine, ChartKind kind, const RunRequest& subject, const Supervision& supervision);
/// The same with the shipped measurements alone, at once.
StudyReport shippedStudy(ChartKind kind, const RunRequest& subject);

/// The subject at the least of a few sizes at which its kernels take much longer than launching them.
struct TellingSize {
    /// Absent if there is no such size.
    std::optional<Measurement> measurement;
    bool isAwaited = false;
};
TellingSize measureAtTellingSize(const RunRequest& subject, Gauge& gauge);
bool isMostlyOverhead(const Timings& timings);

} // namespace lanescope
