#include "app/commands/bench_report.h"
#include "app/commands/chart_survey.h"
#include "app/commands/commands.h"
#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/files_read.h"
#include "core/engine/survey/survey_file.h"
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
    return {.experiment = experimentOf(options), .settings = settingsOf(options)};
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
    if (bench.forCharts) {
        if (bench.sizes.size() > 1) {
            throw InputError("With --charts, one --size gives the greatest length.");
        }
        for (const std::string& target : bench.targets.empty() ? chartedLessons() : bench.targets) {
            const bool takesInput = openExperiment(target).defaultInput.has_value();
            const std::string size = bench.sizes.empty() ? "2^24" : bench.sizes.front();
            jobs.push_back({benchRequestOf(options, target, takesInput ? std::optional(size) : std::nullopt)});
        }
        return jobs;
    }
    if (bench.targets.empty()) {
        throw InputError("Name a lesson or a file to time, or give --charts to time every lesson.");
    }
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

std::size_t greatestTrafficIn(const Survey& survey) {
    std::size_t greatest = 0;
    for (const SurveyResult& result : survey.results) {
        greatest = std::max(greatest, result.measurement.usefulBytes);
    }
    return greatest;
}

} // namespace

ExitStatus benchCommand(const RunOptions& options, const BenchOptions& bench, Format format) {
    if (!bench.output.empty() && extensionOf(bench.output) != ".json") {
        throw InputError("Measurements are saved as .json, and " + bench.output.filename().string() + " is none.");
    }
    const FilesRead filesRead;
    std::vector<BenchJob> jobs = jobsOf(options, bench);
    Engine engine;
    const DeviceInfo device = deviceOf(options, engine);
    Survey survey = startSurvey(device);
    for (BenchJob& job : jobs) {
        job.request.device = device;
        if (bench.forCharts) {
            std::ranges::move(surveyForCharts(engine, job.request), std::back_inserter(survey.results));
        } else {
            survey.results.push_back(
                {job.request.experiment.id, surveyedSettingsOf(job.request.settings), measureJob(engine, job)});
        }
    }
    survey.baseline = bench.forCharts
                          ? engine.baseline(device, ProgressLine().supervision())
                          : engine.baselineFor(greatestTrafficIn(survey), device, ProgressLine().supervision());
    if (!bench.output.empty()) {
        FilesRead::protectFrom(bench.output);
        writeFile(bench.output, textOf(survey));
    }
    if (format == Format::Json) {
        print(textOf(survey));
    } else {
        printBenchTables(survey);
    }
    const bool allSound = std::ranges::all_of(survey.results, &Measurement::isSound, &SurveyResult::measurement);
    return allSound ? ExitStatus::Fine : ExitStatus::Faulty;
}

} // namespace lanescope
