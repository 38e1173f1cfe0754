#include "ui/slides/shown_stop.h"

#include "core/lecture/contrast.h"
#include "core/lecture/step_names.h"
#include "core/recording/file/recording_file.h"
#include "ui/model/contents.h"
#include "ui/plot/study/study.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

static_assert(chartWords == chartKindNames);

/// The sides of a comparison are counted on the same hardware.
CostView costViewFor(const Stop& stop, const std::vector<ShownRun>& runs) {
    CostView view;
    for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
        view = costViewOf(run->recording->plan.staging, view);
    }
    view = costViewOf({.warpWidth = stop.warpWidth, .bankCount = stop.bankCount}, view);
    view.overlay = stop.overlay.value_or(view.overlay);
    return view;
}

void overrideSettings(Settings& settings, const Settings& own) {
    for (const auto& [name, value] : own.parameters) {
        settings.parameters[name] = value;
    }
    settings.input = own.input ? own.input : settings.input;
    settings.schedule = own.schedule ? own.schedule : settings.schedule;
    settings.buffers = own.buffers.empty() ? settings.buffers : own.buffers;
    settings.expected = own.expected.empty() ? settings.expected : own.expected;
}

class StopRunner {
public:
    StopRunner(Engine& engine, const std::optional<DeviceInfo>& device, const Supervision& supervision)
        : m_engine(engine), m_device(device), m_supervision(supervision) {}

    /// The computer in use comes first, and then this one.
    [[nodiscard]] DeviceInfo deviceNamed(const std::string& wanted) const {
        if (m_device && !m_device->host.empty()) {
            const DeviceScan there = m_engine.scanHost(m_device->host, m_supervision);
            if (!devicesFitting(there, wanted).empty()) {
                return chooseDevice(there, wanted);
            }
        }
        return m_engine.findDevice(wanted, m_supervision);
    }

    [[nodiscard]] RunRequest requestFor(const StopRun& run) const {
        if (!m_device && run.device.empty()) {
            throw DeviceError("There is no OpenCL device to run it on.");
        }
        return {.experiment = openExperiment(run.target),
                .settings = run.settings,
                .device = run.device.empty() ? m_device.value() : deviceNamed(run.device),
                .seeksCause = true};
    }

    [[nodiscard]] ShownStop chart(const Stop& stop, Charts charts) const {
        const StopRun& run = stop.runs.front();
        if (originOf(run.target) == Origin::Recording) {
            throw InputError("A chart needs a kernel to measure, and a recording is not run again.");
        }
        const RunRequest subject{openExperiment(run.target), run.settings, m_device.value_or(DeviceInfo())};
        const ChartKind kind = chartKindNamed(stop.chart).value();
        const bool measures = charts == Charts::Measured && m_device;
        StudyReport report =
            measures ? measureStudy(m_engine, kind, subject, m_supervision) : shippedStudy(kind, subject);
        ShownStop shown{.stop = stop, .chart = ShownChart{std::move(report.chart), report.notes, measures}};
        if (stop.title.empty()) {
            shown.stop.title = subject.experiment.title;
        }
        return shown;
    }

    /// A second run is given the first.
    [[nodiscard]] ShownRun record(const Stop& stop, const StopRun& run, const Recording* first) const {
        if (originOf(run.target) == Origin::Recording) {
            if (run != StopRun{run.target}) {
                throw InputError("A recording is not run again, so it takes no device, input or parameters.");
            }
            const SavedRecording saved = withContentsNoted(loadRecording(run.target));
            return {.recording = saved.recording, .explanation = saved.explanation, .timings = saved.timings};
        }
        RunRequest request = requestFor(run);
        if (const StopRun& leader = stop.runs.front(); first != nullptr) {
            const std::optional<Input> input =
                leader.settings.input ? leader.settings.input : openExperiment(leader.target).defaultInput;
            request.settings = leader.target == run.target
                                   ? leader.settings
                                   : settingsToMatch(leader.settings, input, first, request.experiment);
            overrideSettings(request.settings, run.settings);
        }
        return {.recording = m_engine.run(request, m_supervision),
                .explanation = request.experiment.explanation,
                .guess = m_engine.latestGuess()};
    }

private:
    Engine& m_engine;
    const std::optional<DeviceInfo>& m_device;
    const Supervision& m_supervision;
};

} // namespace

ShownStop showStop(Stop stop, std::vector<ShownRun> runs) {
    ShownStop shown{.stop = std::move(stop), .runs = std::move(runs)};
    if (shown.runs.empty()) {
        return shown;
    }
    const auto named = [&run = shown.runs.front()](const StepName& name) {
        return stopsNamed(name, *run.recording, run.timeline);
    };
    shown.first = named(shown.stop.from).front();
    shown.last = named(shown.stop.to).back();
    if (shown.last < shown.first) {
        throw InputError(fmt::format("The last step to show, {}, comes before the first, {}.", describe(shown.stop.to),
                                     describe(shown.stop.from)));
    }
    if (shown.stop.predict) {
        shown.predicted = named(*shown.stop.predict);
    }
    if (!shown.stop.picture.empty()) {
        shown.picture = shown.stop.picture == "grid" ? Picture::Grid : Picture::Rows;
    }
    shown.cost = costViewFor(shown.stop, shown.runs);
    if (shown.stop.title.empty()) {
        shown.stop.title = shown.runs.front().recording->plan.title;
        if (const std::string& other = shown.runs.back().recording->plan.title; other != shown.stop.title) {
            shown.stop.title += " against " + other;
        }
    }
    return shown;
}

bool needsDevice(const Stop& stop) {
    return std::ranges::any_of(stop.runs, [](const StopRun& run) { return originOf(run.target) != Origin::Recording; });
}

ShownStop runStop(Engine& engine, const Stop& stop, const std::optional<DeviceInfo>& device, Charts charts,
                  const Supervision& supervision) {
    const StopRunner runner(engine, device, supervision);
    if (!stop.chart.empty()) {
        return runner.chart(stop, charts);
    }
    std::vector<ShownRun> runs;
    for (const StopRun& named : stop.runs) {
        ShownRun run = runner.record(stop, named, runs.empty() ? nullptr : runs.front().recording.get());
        run.timeline = Timeline(*run.recording, stop.everyStatement, stop.unfolded);
        run.figures.emplace(run.recording).buildAll();
        runs.push_back(std::move(run));
    }
    return showStop(stop, std::move(runs));
}

ShownStop runStopOf(Engine& engine, const Lecture& lecture, std::size_t index, const std::optional<DeviceInfo>& device,
                    Charts charts, const Supervision& supervision) {
    const auto placed = [index](const Error& error) { return fmt::format("Stop {}: {}", index + 1, error.what()); };
    try {
        ShownStop shown = runStop(engine, lecture.stops.at(index), device, charts, supervision);
        shown.number = index + 1;
        shown.count = lecture.stops.size();
        return shown;
    } catch (const InputError& error) {
        throw InputError(placed(error));
    } catch (const DeviceError& error) {
        throw DeviceError(placed(error));
    }
}

Deck runLecture(Engine& engine, const Lecture& lecture, const std::optional<DeviceInfo>& device, Charts charts,
                const Supervision& supervision) {
    Deck deck{lecture.title};
    for (std::size_t index = 0; index < lecture.stops.size(); ++index) {
        if (supervision.report) {
            supervision.report({fmt::format("Running stop {} of {}", index + 1, lecture.stops.size()),
                                static_cast<double>(index) / static_cast<double>(lecture.stops.size())});
        }
        deck.stops.push_back(runStopOf(engine, lecture, index, device, charts, {.stop = supervision.stop}));
    }
    return deck;
}

} // namespace lanescope
