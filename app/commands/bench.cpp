#include "app/commands/bench_report.h"
#include "app/commands/commands.h"
#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/engine/engine.h"
#include "core/recording/file/recording_file.h"

#include <algorithm>

namespace lanescope {
namespace {

RunRequest benchRequestOf(RunOptions options, const std::string& target, const std::optional<std::string>& size) {
    if (originOf(target) == Origin::Recording) {
        throw InputError("A recording is not run again. `lanescope run` shows the times that it holds.");
    }
    options.target = target;
    options.size = size;
    return {.experiment = openExperiment(target), .settings = settingsOf(options)};
}

/// A lesson's own input is made for a picture, and is far too short to time.
bool needsLongerInput(const RunOptions& options, const RunRequest& request) {
    const Experiment& experiment = request.experiment;
    return experiment.origin == Origin::Lesson && experiment.twin.empty() && experiment.defaultInput &&
           !options.values && !options.inputFile && options.bufferFiles.empty() && !options.column;
}

struct BenchJob {
    RunRequest request;
    /// What to run instead if the request is past a limit of the lesson.
    std::optional<Settings> fallback;
};

/// Opens everything first, so that a misspelt name does not show up after minutes of measuring.
std::vector<BenchJob> jobsOf(const RunOptions& options, const BenchOptions& bench) {
    std::vector<BenchJob> jobs;
    for (const std::string& size : bench.sizes) {
        for (const std::string& target : bench.targets) {
            jobs.push_back({benchRequestOf(options, target, size)});
        }
    }
    for (const std::string& target : bench.sizes.empty() ? bench.targets : std::vector<std::string>()) {
        const RunRequest asGiven = benchRequestOf(options, target, std::nullopt);
        jobs.push_back(needsLongerInput(options, asGiven)
                           ? BenchJob{benchRequestOf(options, target, "2^22"), asGiven.settings}
                           : BenchJob{asGiven});
    }
    return jobs;
}

Measurement measureJob(Engine& engine, BenchJob job) {
    if (job.fallback) {
        std::size_t& length = std::get<GeneratedInput>(job.request.settings.input.value()).size;
        length = lengthToTime(job.request.experiment, job.request.settings, job.request.device, length);
    }
    try {
        return engine.measure(job.request, ProgressLine().supervision());
    } catch (const LimitError&) {
        if (!job.fallback) {
            throw;
        }
    }
    job.request.settings = *job.fallback;
    return engine.measure(job.request, ProgressLine().supervision());
}

} // namespace

ExitStatus benchCommand(const RunOptions& options, const BenchOptions& bench, Format format) {
    std::vector<BenchJob> jobs = jobsOf(options, bench);
    Engine engine;
    BenchReport report{.device = deviceOf(options, engine)};
    for (BenchJob& job : jobs) {
        job.request.device = report.device;
        report.results.push_back({job.request.experiment.id, measureJob(engine, job)});
    }
    report.baseline = engine.baseline(report.device, ProgressLine().supervision());
    if (format == Format::Json) {
        printBenchJson(report);
    } else {
        printBenchTables(report);
    }
    const bool allSound = std::ranges::all_of(report.results, &Measurement::isSound, &BenchResult::measurement);
    return allSound ? ExitStatus::Fine : ExitStatus::Faulty;
}

} // namespace lanescope
