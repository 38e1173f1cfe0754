#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// What a device can do at best, to judge a measurement by.
struct Baseline {
    /// Bytes read plus bytes written by a kernel that only copies, over its device time.
    double copyGbPerSecond = 0;
    /// The wall time of one launch that has next to nothing to do.
    double launchMicroseconds = 0;
    /// Billions of `float` operations a second in a kernel that only multiplies and adds.
    /// Zero if it was not measured.
    double peakGopPerSecond = 0;
    /// The length of that copy. Zero if it is not known.
    std::size_t copiedBytes = 0;
};

/// What a launch asks of a device: counted in the traced groups of each pass, and scaled to all of them.
struct Effort {
    /// On data, as in Cost::work.
    double operations = 0;
    /// Read from and written to global memory by the work-items, whether or not a cache serves them.
    double bytes = 0;
};

/// How fast an experiment runs on one device, with one input and one choice of parameters. Times are in microseconds.
struct Measurement {
    /// The length of the input or, without one, of the longest buffer.
    std::size_t size = 0;
    /// As Plan::words, so with the value that each parameter was fitted to.
    std::map<std::string, std::string> words;
    /// What Timings::passes are the times of.
    Table<PassIndex, Pass> passes;
    /// Absent if the findings make the kernels unsafe to run without guards.
    std::optional<Timings> timings;
    /// On the result of the last timed run, and without its expected values. Absent if there is no reference.
    std::optional<Verdict> verdict;
    std::vector<Finding> findings;
    /// The traffic that any algorithm needs: the data read once, and the result written once.
    std::size_t usefulBytes = 0;
    /// A plain loop on one core of the host, if the reference has one.
    std::optional<double> serialMicroseconds;
    /// The passes take less time than launching them does, so the times say little about the algorithm.
    bool isOverhead = false;
    /// If RunRequest::countsEffort, and every pass could be traced.
    std::optional<Effort> effort;

    // These give zero without timings.
    /// The sum of the passes' medians.
    [[nodiscard]] double deviceMicroseconds() const;
    [[nodiscard]] double wallMicroseconds() const;
    /// The part of the wall time in which no kernel runs: before, between and after the launches.
    [[nodiscard]] double gapMicroseconds() const;
    /// Useful bytes over device time, to compare with Baseline::copyGbPerSecond.
    [[nodiscard]] double gbPerSecond() const;
    /// Billions of the `operations` that the experiment declares, over device time. Zero if it declares none.
    [[nodiscard]] double gigaOperationsPerSecond() const;

    /// It was timed, nothing was found, and the result is not wrong.
    [[nodiscard]] bool isSound() const;
};

} // namespace lanescope
