#include "core/engine/benchmark.h"

#include "core/analysis/cost/cost.h"
#include "core/device/launch_limits.h"
#include "core/engine/coverage.h"
#include "core/engine/fitting/fitter.h"
#include "core/engine/judging.h"
#include "core/engine/notes.h"
#include "core/experiment/definition.h"
#include "core/experiment/lessons.h"
#include "core/experiment/reference/arrival/inquiry.h"
#include "core/experiment/reference/verification.h"
#include "core/recording/completeness.h"

#include <algorithm>

namespace lanescope {
namespace {

std::size_t sizeOfInput(const Plan& plan) {
    const auto input = std::ranges::find_if(plan.buffers, &Buffer::isInput);
    return input != plan.buffers.end() ? input->length : longestBuffer(plan);
}

std::size_t usefulBytesOf(const Plan& plan, const Array& result) {
    const std::set<BufferIndex> taken = spec::buffersTakenBy(plan);
    std::size_t bytes = result.bytes().size();
    for (BufferIndex index; index < plan.buffers.endKey(); ++index) {
        const Buffer& buffer = plan.buffers[index];
        const bool isResult = plan.result && plan.result->buffer == index;
        const bool isData = buffer.isInput || (buffer.initial && !isResult);
        bytes += isData && taken.contains(index) ? buffer.length * sizeOf(buffer.type) : 0;
    }
    return bytes;
}

Plan planFor(Runner& runner, const RunRequest& request) {
    const auto signaturesOf = [&](const ProgramSource& source) { return runner.programFor(source)->map.kernels; };
    return makePlan(request.experiment, request.settings, signaturesOf, request.device, runner.planRunner());
}

void judgeTimedRun(Runner& runner, const RunRequest& request, const Recording& timed, Measurement& measurement) {
    // What the user expects of one run says nothing of another size, and a timed run keeps only its result.
    RunRequest ownReference = request;
    ownReference.settings.expected.clear();
    measurement.verdict = judgeResult(runner, ownReference, timed).verdict;
    if (measurement.verdict) {
        measurement.verdict->expected = measurement.verdict->wrong = {};
    }
    measurement.serialMicroseconds = timeSerially(request.experiment, timed.program->kernels, timed.plan,
                                                  [&](const Plan& plan) { return runReference(runner, plan).result; });
}

/// A guarded run keeps what each pass writes.
bool hasRoomToRecord(const Plan& plan) {
    constexpr std::size_t mostCellsKept = std::size_t{1} << 28;
    return plan.passes.size() * longestBuffer(plan) <= mostCellsKept;
}

std::optional<Effort> effortOf(Runner& runner, const Plan& plan) {
    if (!hasRoomToRecord(plan)) {
        return {};
    }
    const Recording recording = runner.record(plan, countingCoverage(plan));
    Effort effort;
    for (PassIndex pass; pass < plan.passes.endKey(); ++pass) {
        if (pass >= recording.passes.endKey() || recording.passes[pass].trace->groups.empty()) {
            return {};
        }
        const Trace& trace = *recording.passes[pass].trace;
        const Cost cost = costOfPass(*recording.program, trace, {}, Counting::AllArithmetic).total;
        const double scale =
            static_cast<double>(plan.passes[pass].range.groupCount()) / static_cast<double>(trace.groups.size());
        effort.operations += scale * static_cast<double>(cost.work);
        effort.bytes += scale * static_cast<double>(cost.globalBytes);
    }
    return effort;
}

/// Times one of the experiments that measure a device, with a parameter that grows from `least` until it takes long
/// enough. It must outgrow the caches, but a simulator would take minutes over the largest.
Measurement timeGrowing(Runner& runner, const DeviceInfo& device, const std::string& file, const std::string& parameter,
                        std::size_t least, std::size_t most) {
    constexpr std::size_t growth = 16;
    constexpr double longEnoughMicroseconds = 5000;
    RunRequest request{openExperiment(spec::lessonFolder() / "common" / file), Settings(), device};
    Measurement timed;
    for (std::size_t value = least; value <= most && timed.deviceMicroseconds() < longEnoughMicroseconds;
         value *= growth) {
        request.settings.parameters[parameter] = std::to_string(value);
        const Plan plan = planFor(runner, request);
        timed = {.size = value, .words = plan.words, .timings = runner.time(plan, true)};
    }
    return timed;
}

constexpr std::size_t fewestBytesCopied = 256;

std::size_t mostBytesCopiedOn(const DeviceInfo& device) {
    return std::min(
        {std::size_t{1} << 28, std::size_t{device.maxBufferBytes}, std::size_t{device.globalMemoryBytes} / 4});
}

Baseline baselineOf(Measurement copied, double launchMicroseconds) {
    copied.usefulBytes = 2 * copied.size;
    return {
        .copyGbPerSecond = copied.gbPerSecond(), .launchMicroseconds = launchMicroseconds, .copiedBytes = copied.size};
}

} // namespace

Measurement measureWith(Runner& runner, const RunRequest& request, const Supervision& supervision) {
    reportActivity(supervision, "Reading the input");
    runner.setTrusting(isKnownSafe(request.experiment, request.settings));
    Plan plan = planFor(runner, request);
    if (request.experiment.guess) {
        bare::requireLaunchToSpanInput(request, plan, runner.programFor(plan.source)->map.kernels);
    }
    Measurement measurement{.size = sizeOfInput(plan), .words = plan.words, .passes = plan.passes};
    bool isContained = true;
    if (!runner.isTrusting()) {
        Recording guarded = runner.record(plan, guardingCoverage(plan));
        speakItsLanguage(guarded);
        measurement.findings = guarded.findings;
        if (!isSafeUnmodified(guarded)) {
            return measurement;
        }
        plan = guarded.plan;
        isContained = wasGuarded(guarded);
    }
    const auto [timings, timed] = runner.timeWithResult(plan, isContained);
    measurement.timings = timings;
    measurement.usefulBytes = usefulBytesOf(timed.plan, timed.result);
    reportActivity(supervision, "Verifying the result");
    judgeTimedRun(runner, request, timed, measurement);
    if (request.countsEffort) {
        reportActivity(supervision, "Counting operations");
        measurement.effort = effortOf(runner, timed.plan);
    }
    return measurement;
}

double measureLaunch(Runner& runner, const DeviceInfo& device) {
    return timeGrowing(runner, device, "copy.toml", "bytes", fewestBytesCopied, fewestBytesCopied).wallMicroseconds();
}

Baseline measureBaseline(Runner& runner, const DeviceInfo& device, double launchMicroseconds) {
    constexpr std::size_t mostItems = std::size_t{1} << 24;
    Baseline baseline = baselineOf(
        timeGrowing(runner, device, "copy.toml", "bytes", 256 * fewestBytesCopied, mostBytesCopiedOn(device)),
        launchMicroseconds);
    baseline.peakGopPerSecond =
        timeGrowing(runner, device, "peak.toml", "items", 1, mostItems).gigaOperationsPerSecond();
    return baseline;
}

Baseline measureBaselineFor(std::size_t traffic, Runner& runner, const DeviceInfo& device, double launchMicroseconds) {
    const std::size_t bytes =
        std::max(std::min(traffic / 2, mostBytesCopiedOn(device)) / fewestBytesCopied, std::size_t{1}) *
        fewestBytesCopied;
    return baselineOf(timeGrowing(runner, device, "copy.toml", "bytes", bytes, bytes), launchMicroseconds);
}

} // namespace lanescope
