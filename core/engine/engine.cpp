#include "core/engine/engine.h"

#include "core/analysis/dropped_input.h"
#include "core/engine/assembly.h"
#include "core/engine/benchmark.h"
#include "core/engine/cause/explaining.h"
#include "core/engine/cause/writers.h"
#include "core/engine/coverage.h"
#include "core/engine/fitting/fitter.h"
#include "core/engine/judging.h"
#include "core/engine/notes.h"
#include "core/engine/remote/remote_workers.h"
#include "core/engine/runner.h"
#include "core/engine/shaping.h"
#include "core/engine/worker_pool.h"
#include "core/experiment/reference/result.h"
#include "core/recording/completeness.h"
#include "core/recording/shape/shapes.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

OtherGroups otherGroupsFor(const RunRequest& request) {
    if (request.thoroughness == Thoroughness::FirstLook) {
        return OtherGroups::CheckFirst;
    }
    return request.thoroughness == Thoroughness::Everything ? OtherGroups::CheckAll : OtherGroups::CheckUntilFinding;
}

void explainByLineage(Runner& runner, Recording& recording) {
    Recording whole = recording;
    if (const auto coverage = lineageCoverage(recording.plan); coverage && !isWhollyTraced(recording)) {
        whole = runner.record(recording.plan, *coverage);
        whole.verdict = recording.verdict;
    }
    if (isWhollyTraced(whole)) {
        std::ranges::move(findDroppedInputs(whole), std::back_inserter(recording.findings));
    } else {
        recording.notes.push_back({fmt::format("This run is too large to follow each input to the result. One of at "
                                               "most {} work-items may show which inputs are lost.",
                                               mostItemsForLineage),
                                   true});
    }
}

Coverage coverageFor(const RunRequest& request, const Plan& plan) {
    const Coverage forPicture = pictureCoverage(plan, otherGroupsFor(request));
    // A whole trace tells exactly how far a guessed launch overruns its buffers.
    const bool showsAll = request.experiment.proposesLaunch() &&
                          forPicture.traced.front().count == plan.passes.front().range.groupCount();
    return request.forPicture || showsAll ? forPicture : checkingCoverage(plan, otherGroupsFor(request));
}

std::shared_ptr<const Recording> judge(Runner& runner, const RunRequest& request, Recording recording,
                                       const Supervision& supervision) {
    const auto afterRun = [&](BufferIndex buffer) -> const Array& { return recording.finalBuffers[buffer].values; };
    if (const auto buffer = writtenResult(request.experiment, recording.plan, recording.program->kernels, afterRun)) {
        recording.result = afterRun(*buffer);
        recording.plan.result = ResultPlace{.buffer = *buffer, .length = recording.result.size()};
    }
    giveShapes(runner, request, recording);
    reportActivity(supervision, "Verifying the result");
    const Ruling ruling = judgeResult(runner, request, recording);
    recording.verdict = ruling.verdict;
    giveShapes(runner, request, recording);
    if (needsLineage(recording) && wasGuarded(recording)) {
        reportActivity(supervision, "Following the inputs");
        explainByLineage(runner, recording);
    }
    if (request.seeksCause) {
        reportActivity(supervision, "Looking for the cause");
        explainResult(runner, request, ruling.reference, recording);
    }
    noteOnExperiment(recording, request.experiment, request.settings);
    speakItsLanguage(recording);
    return std::make_shared<const Recording>(std::move(recording));
}

std::map<PassIndex, GroupIndex> firstTracedGroups(const Recording& recording) {
    std::map<PassIndex, GroupIndex> firstGroups;
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        if (const auto& groups = recording.passes[pass].trace->groups; !groups.empty()) {
            firstGroups[pass] = groups.front();
        }
    }
    return firstGroups;
}

} // namespace

struct Engine::State {
    WorkerPool workers;
    remote::Workers remoteWorkers;
    ProgramStore programs;
    FragileSources fragile;
    bare::Fitter fitter;
    std::shared_ptr<const bare::Guess> latestGuess;
    /// By host, driver and position.
    using DeviceKey = std::tuple<std::string, std::string, std::uint32_t>;
    std::map<DeviceKey, Baseline> baselines;
    std::map<DeviceKey, double> launchTimes;

    double launchTimeOf(Runner& runner, const DeviceInfo& device) {
        const DeviceKey key(device.host, device.driver, device.position);
        if (!launchTimes.contains(key)) {
            launchTimes.emplace(key, measureLaunch(runner, device));
        }
        return launchTimes.at(key);
    }

    Runner runnerFor(const DeviceInfo& device, const Supervision& supervision) {
        Helper& worker = device.host.empty() ? workers.workerFor(device, supervision) : remoteWorkers.workerFor(device);
        return {device, worker, programs, fragile, supervision};
    }
};

Engine::Engine() : m_state(std::make_unique<State>()) {}

Engine::~Engine() = default;

DeviceScan Engine::scanDevices(const Supervision& supervision) {
    return m_state->workers.scan(supervision);
}

DeviceInfo Engine::findDevice(std::string_view wanted, const Supervision& supervision) {
    m_state->programs.warmUp();
    return m_state->workers.find(wanted, supervision);
}

DeviceScan Engine::scanUntilFound(std::string_view wanted, const Supervision& supervision) {
    return m_state->workers.scanUntilFound(wanted, supervision);
}

DeviceScan Engine::scanHost(const std::string& host, const Supervision& supervision) {
    m_state->programs.warmUp();
    return m_state->remoteWorkers.scan(host, supervision);
}

DeviceScan Engine::scanSoFar() {
    return m_state->workers.scanSoFar();
}

std::vector<KernelSignature> Engine::inspect(const ProgramSource& source, const DeviceInfo& device,
                                             const Supervision& supervision) {
    return mapOf(source, device, supervision)->kernels;
}

std::shared_ptr<const ProgramMap> Engine::mapOf(const ProgramSource& source, const DeviceInfo& device,
                                                const Supervision& supervision) {
    const auto program = m_state->runnerFor(device, supervision).programFor(source);
    return {program, &program->map};
}

PlanRunner Engine::planRunner(const DeviceInfo& device, const Supervision& supervision) {
    return [this, device, supervision](const Plan& plan) {
        Runner runner = m_state->runnerFor(device, supervision);
        runner.setOnlyGuarded(true);
        return runner.planRunner()(plan);
    };
}

std::shared_ptr<const Recording> Engine::run(const RunRequest& asked, const Supervision& supervision) {
    Runner runner = m_state->runnerFor(asked.device, supervision);
    runner.setOnlyGuarded(asked.onlyGuarded);
    RunRequest request = m_state->fitter.fitted(runner, asked, supervision);
    const auto signaturesOf = [&](const ProgramSource& source) {
        auto kernels = runner.programFor(source)->map.kernels;
        reportActivity(supervision, "Reading the input");
        return kernels;
    };
    constexpr int mostLengthenings = 6;
    for (int lengthenings = 0;; ++lengthenings) {
        Plan plan = makePlan(request.experiment, request.settings, signaturesOf, request.device, runner.planRunner());
        const Coverage coverage = withFootprints(coverageFor(request, plan), request, plan);
        Recording recording = runner.record(std::move(plan), coverage);
        const bool mayLengthen = lengthenings < mostLengthenings;
        if (mayLengthen && bare::lengthenOverrunBuffers(request, recording)) {
            continue;
        }
        auto judged = judge(runner, request, std::move(recording), supervision);
        if (!mayLengthen || !bare::lengthenShortResult(request, *judged)) {
            m_state->latestGuess = request.experiment.guess;
            return judged;
        }
    }
}

std::shared_ptr<const bare::Guess> Engine::latestGuess() const {
    return m_state->latestGuess;
}

std::shared_ptr<const Recording> Engine::record(const Plan& plan, const DeviceInfo& device,
                                                const Supervision& supervision) {
    Runner runner = m_state->runnerFor(device, supervision);
    Recording recording = runner.record(plan, pictureCoverage(plan, OtherGroups::CheckUntilFinding));
    findShapes(recording);
    speakItsLanguage(recording);
    return std::make_shared<const Recording>(std::move(recording));
}

std::shared_ptr<const Recording> Engine::traceGroups(const RunRequest& request, const Recording& recording,
                                                     PassIndex pass, GroupIndex first, const Supervision& supervision) {
    if (pass >= recording.passes.endKey()) {
        throw InputError(fmt::format("Pass {} did not run.", pass.value + 1));
    }
    Runner runner = m_state->runnerFor(recording.device, supervision);
    std::map<PassIndex, GroupIndex> firstGroups = firstTracedGroups(recording);
    firstGroups[pass] = first;
    const Coverage coverage = pictureCoverage(recording.plan, otherGroupsFor(request), firstGroups);
    // An included file may have changed since, and with it what the logs refer to.
    const bool sameProgram = runner.programFor(recording.plan.source)->map.files == recording.program->files;
    if (recording.passes[pass].groupsCommunicate || !sameProgram) {
        return judge(runner, m_state->fitter.fitted(runner, request, supervision),
                     runner.record(recording.plan, withFootprints(coverage, request, recording.plan)), supervision);
    }
    auto moved = std::make_shared<Recording>(recording);
    moved->passes[pass].trace = runner.retrace(recording, pass, coverage.traced[pass], coverage.traceWords);
    if (moved->passes[pass].trace->groups.empty()) {
        throw InputError(fmt::format("Work-group {} takes too many steps to draw. Try a smaller input.", first.value));
    }
    return moved;
}

std::shared_ptr<const Recording> Engine::traceWriter(const RunRequest& request,
                                                     const std::shared_ptr<const Recording>& recording, BufferCell cell,
                                                     const Supervision& supervision) {
    Runner runner = m_state->runnerFor(recording->device, supervision);
    const auto writer = findWriter(runner, *recording, cell);
    return writer ? traceGroups(request, *recording, writer->pass, writer->group, supervision) : recording;
}

std::optional<Timings> Engine::time(const Recording& recording, const Supervision& supervision) {
    if (!isSafeUnmodified(recording)) {
        return std::nullopt;
    }
    return m_state->runnerFor(recording.device, supervision).time(recording.plan, wasGuarded(recording));
}

Measurement Engine::measure(const RunRequest& request, const Supervision& supervision) {
    Runner runner = m_state->runnerFor(request.device, supervision);
    const double launch = m_state->launchTimeOf(runner, request.device);
    RunRequest unscheduled = m_state->fitter.fitted(runner, request, supervision);
    unscheduled.settings.schedule = Schedule::Device;
    Measurement measurement = measureWith(runner, unscheduled, supervision);
    const double launches = launch * static_cast<double>(measurement.passes.size());
    measurement.isOverhead = measurement.timings && measurement.deviceMicroseconds() < launches;
    return measurement;
}

Baseline Engine::baseline(const DeviceInfo& device, const Supervision& supervision) {
    const std::tuple key(device.host, device.driver, device.position);
    if (!m_state->baselines.contains(key)) {
        Runner runner = m_state->runnerFor(device, supervision);
        reportActivity(supervision, "Measuring the device");
        m_state->baselines.emplace(key, measureBaseline(runner, device, m_state->launchTimeOf(runner, device)));
    }
    return m_state->baselines.at(key);
}

Baseline Engine::baselineFor(std::size_t traffic, const DeviceInfo& device, const Supervision& supervision) {
    Runner runner = m_state->runnerFor(device, supervision);
    reportActivity(supervision, "Measuring the device");
    return measureBaselineFor(traffic, runner, device, m_state->launchTimeOf(runner, device));
}

Table<PassIndex, Table<BufferIndex, Array>> Engine::runUnmodified(const Recording& recording,
                                                                  const Supervision& supervision) {
    if (!isSafeUnmodified(recording)) {
        throw InputError("These kernels are not safe to run without guards. Fix the findings first.");
    }
    const Recording unmodified = m_state->runnerFor(recording.device, supervision).recordUnmodified(recording);
    Table<PassIndex, Table<BufferIndex, Array>> buffers;
    for (const PassRecord& pass : unmodified.passes) {
        buffers.add(valuesOf(pass.after));
    }
    return buffers;
}

} // namespace lanescope
