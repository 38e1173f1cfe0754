#include "core/engine/judging.h"

#include "core/engine/coverage.h"
#include "core/engine/read_back.h"
#include "core/experiment/reference/verification.h"
#include "core/recording/completeness.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

/// A flag for each cell of a result.
using CellFlags = std::vector<bool>;

/// A new buffer starts as zeros here, so only a zero can be a cell that nothing wrote. Another run, in which the buffer
/// starts otherwise, shows which they are.
CellFlags unwrittenByRerun(Runner& runner, const Recording& recording) {
    CellFlags unwritten(recording.result.size());
    for (std::size_t position = 0; position < unwritten.size(); ++position) {
        unwritten[position] = recording.result[position].bits == 0;
    }
    if (std::ranges::find(unwritten, true) == unwritten.end()) {
        return unwritten;
    }
    Plan plan = recording.plan;
    Buffer& buffer = plan.buffers[plan.result.value().buffer];
    const Scalar marker = Scalar::fromInteger(buffer.type, 93);
    buffer.initial = Array::filled(marker, buffer.length);
    const Array again = runner.rerun(plan).result;
    for (std::size_t position = 0; position < unwritten.size(); ++position) {
        unwritten[position] = unwritten[position] && position < again.size() && again[position].bits == marker.bits;
    }
    return unwritten;
}

CellFlags unwrittenCellsOf(Runner& runner, const Recording& recording) {
    const ResultPlace& place = recording.plan.result.value();
    if (!recording.plan.buffers[place.buffer].initial && !checkedEveryGroup(recording)) {
        return unwrittenByRerun(runner, recording);
    }
    CellFlags unwritten(recording.result.size());
    const BufferState& state = recording.finalBuffers[place.buffer];
    for (std::size_t position = 0; state.writtenBits && position < unwritten.size(); ++position) {
        unwritten[position] = !state.isWritten(place.first + position);
    }
    return unwritten;
}

/// A cell that nothing wrote is right only by luck, unless a reference kernel writes others and leaves that one.
std::optional<std::size_t> firstRightByLuck(Runner& runner, const Recording& recording,
                                            const std::optional<Recording>& reference) {
    CellFlags unwritten = unwrittenCellsOf(runner, recording);
    if (reference && std::ranges::find(unwritten, true) != unwritten.end()) {
        const CellFlags excused = unwrittenCellsOf(runner, *reference);
        const bool writesAny = std::ranges::find(excused, false) != excused.end();
        for (std::size_t position = 0; writesAny && position < std::min(excused.size(), unwritten.size()); ++position) {
            unwritten[position] = unwritten[position] && !excused[position];
        }
    }
    const auto first = std::ranges::find(unwritten, true);
    return first == unwritten.end() ? std::nullopt : std::optional<std::size_t>(first - unwritten.begin());
}

Verdict neverWritten(std::size_t position, const Array& expected) {
    return {.headline = fmt::format("Index {} never written", position),
            .remarks = {fmt::format("Nothing writes index {} of the result. It happens to hold the right value here, "
                                    "but a new buffer may hold anything.",
                                    position)},
            .expected = expected,
            .firstWrong = position};
}

/// A result can be right although its count is not: a count is cut to what the buffer holds, and one that nothing wrote
/// passes for "none".
std::optional<Verdict> faultOfCount(Runner& runner, const Recording& recording) {
    const std::optional<BufferIndex> count = recording.plan.result.value().lengthFrom;
    const auto takesCount = [&](const Pass& pass) { return buffersOf(pass).contains(*count); };
    if (!count || std::ranges::none_of(recording.plan.passes, takesCount)) {
        return std::nullopt;
    }
    Recording ofCount = recording;
    ofCount.plan.result = ResultPlace{.buffer = *count, .length = 1};
    ofCount.result = recording.finalBuffers[*count].values.slice(0, 1);
    if (const Scalar counted = ofCount.result[0]; counted.toInteger() != std::ssize(recording.result)) {
        return Verdict{.headline = fmt::format("Count {}, expected {}", counted.toString(), recording.result.size())};
    }
    if (!unwrittenCellsOf(runner, ofCount).front()) {
        return std::nullopt;
    }
    return Verdict{.headline = "Count never written",
                   .remarks = {fmt::format("Nothing writes `{}`. It happens to hold the right 0 here, but a new buffer "
                                           "may hold anything.",
                                           recording.plan.buffers[*count].name)}};
}

/// The values are our own choice, so a device that fails on them is no fault of the run that is judged.
std::optional<Recording> tryRerun(Runner& runner, const Plan& plan) {
    try {
        return runner.rerun(plan);
    } catch (const DeviceError&) {
        return std::nullopt;
    }
}

std::optional<Array> kernelsAgain(Runner& runner, const Plan& plan, const Replacements& replacements) {
    const bool fit = std::ranges::all_of(replacements, [&](const auto& replacement) {
        const auto& [index, values] = replacement;
        return index < plan.buffers.endKey() && plan.buffers[index].length == values.size();
    });
    const auto again = fit ? tryRerun(runner, withReplacements(plan, replacements)) : std::nullopt;
    return again && !hasFinding(*again, {FindingKind::RunawayLoop}) ? std::optional(again->result) : std::nullopt;
}

std::optional<Array> referenceAgain(Runner& runner, const Plan& plan) {
    const auto again = tryRerun(runner, plan);
    return again && again->findings.empty() ? std::optional(again->result) : std::nullopt;
}

} // namespace

std::optional<Verdict> judgeResult(Runner& runner, const RunRequest& request, const Recording& recording) {
    if (hasFinding(recording, {FindingKind::RunawayLoop})) {
        return std::nullopt;
    }
    if (auto difference = judgeReplay(runner, request.experiment, recording)) {
        return difference;
    }
    const Plan& model = request.model ? *request.model : recording.plan;
    const auto program = request.model ? runner.programFor(model.source) : nullptr;
    std::optional<Recording> reference;
    const DeviceRuns runs{
        .reference = [&](const Plan& plan) { return reference.emplace(runReference(runner, plan)).result; },
        .kernelsAgain = [&](const Replacements& values) { return kernelsAgain(runner, recording.plan, values); },
        .referenceAgain = [&](const Plan& plan) { return referenceAgain(runner, plan); }};
    const auto& kernels = program ? program->map.kernels : recording.program->kernels;
    auto verdict = verify(request.experiment, kernels, model, recording.result, runs);
    if (verdict && !verdict->isWrong()) {
        if (const auto position = firstRightByLuck(runner, recording, reference)) {
            return neverWritten(*position, verdict->expected);
        }
        if (auto fault = faultOfCount(runner, recording)) {
            return fault;
        }
    }
    return verdict;
}

Recording runReference(Runner& runner, const Plan& plan) {
    Recording reference =
        runner.isTrusting() ? runner.rerun(plan) : runner.record(plan, checkingCoverage(plan, OtherGroups::CheckFirst));
    if (!reference.findings.empty()) {
        throw InputError("The reference kernel is itself at fault. " + reference.findings.front().message);
    }
    return reference;
}

} // namespace lanescope
