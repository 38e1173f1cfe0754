#include "core/engine/benchmark.h"

#include "core/device/launch_limits.h"
#include "core/engine/coverage.h"
#include "core/engine/judging.h"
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

} // namespace

Measurement measureWith(Runner& runner, const RunRequest& request, const Supervision& supervision) {
    reportActivity(supervision, "Reading the input");
    runner.setTrusting(isKnownSafe(request.experiment, request.settings));
    Plan plan = planFor(runner, request);
    Measurement measurement{.size = sizeOfInput(plan), .words = plan.words, .passes = plan.passes};
    bool isContained = true;
    if (!runner.isTrusting()) {
        const Recording guarded = runner.record(plan, guardingCoverage(plan));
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
    return measurement;
}

Baseline measureBaseline(Runner& runner, const DeviceInfo& device, const Supervision& supervision) {
    constexpr std::size_t growth = 16;
    constexpr double longEnoughMicroseconds = 5000;
    const std::size_t mostBytes =
        std::min({std::size_t{1} << 28, std::size_t{device.maxBufferBytes}, std::size_t{device.globalMemoryBytes} / 4});

    RunRequest copy{openExperiment(spec::lessonFolder() / "common" / "copy.toml"), Settings(), device};
    Baseline baseline;
    // A copy must outgrow the caches, but a simulator would take minutes over the largest.
    for (std::size_t bytes = 256; bytes <= mostBytes; bytes *= growth) {
        reportActivity(supervision, "Measuring the device");
        copy.settings.parameters["bytes"] = std::to_string(bytes);
        const Measurement copied{.timings = runner.time(planFor(runner, copy), true), .usefulBytes = 2 * bytes};
        baseline.copyGbPerSecond = copied.gbPerSecond();
        if (baseline.launchMicroseconds == 0) {
            baseline.launchMicroseconds = copied.wallMicroseconds();
        }
        if (copied.deviceMicroseconds() > longEnoughMicroseconds) {
            break;
        }
    }
    return baseline;
}

} // namespace lanescope
