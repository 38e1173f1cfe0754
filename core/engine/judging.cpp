#include "core/engine/judging.h"

#include "core/analysis/cause/untouched.h"
#include "core/data/number_text.h"
#include "core/device/launch_limits.h"
#include "core/engine/cause/other_kernel.h"
#include "core/engine/coverage.h"
#include "core/engine/read_back.h"
#include "core/experiment/reference/arrival/kernel_arrival.h"
#include "core/experiment/reference/file/file_reference.h"
#include "core/experiment/reference/kernel_reference.h"
#include "core/recording/completeness.h"
#include "core/recording/shape/shapes.h"

#include <fmt/format.h>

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

/// Holds a recording's result to the user's expectation or, without one, to the experiment's reference.
class ResultJudge {
public:
    ResultJudge(Runner& runner, const RunRequest& request, const Recording& recording)
        : m_runner(runner), m_request(request), m_recording(recording) {}

    Ruling judge(const Expectation* expectation) && {
        const DeviceRuns runs{
            .reference = [&](const Plan& plan) { return m_reference.emplace(runReference(m_runner, plan)).result; },
            .kernelsAgain =
                [&](const Replacements& values) { return kernelsAgain(m_runner, m_recording.plan, values); },
            .referenceAgain = [&](const Plan& plan) { return referenceAgain(m_runner, plan); },
            .resultShape = shapeOfResult(m_recording),
            .leavesInputsUnread = leavesInputsUnread(m_recording)};
        std::optional<Verdict> verdict = expectation == nullptr    ? byExperiment(runs)
                                         : expectation->isKernel() ? byKernel(*expectation, runs)
                                                                   : byFile(*expectation, runs);
        if (verdict && !verdict->isWrong()) {
            if (const auto position = firstRightByLuck(m_runner, m_recording, m_reference)) {
                verdict = neverWritten(*position, verdict->expected);
            } else if (auto fault = faultOfCount(m_runner, m_recording)) {
                verdict = std::move(fault);
            }
        }
        if (verdict) {
            spec::flagWrongValues(*verdict, m_recording.result);
        }
        return {std::move(verdict), std::move(m_reference)};
    }

private:
    [[nodiscard]] std::optional<Verdict> byExperiment(const DeviceRuns& runs) const {
        const Plan& model = m_request.model ? *m_request.model : m_recording.plan;
        const auto program = m_request.model ? m_runner.programFor(model.source) : nullptr;
        const auto& kernels = program ? program->map.kernels : m_recording.program->kernels;
        return verify(m_request.experiment, kernels, model, m_recording.result, runs);
    }

    Verdict byKernel(const Expectation& expectation, const DeviceRuns& runs) {
        const Recording& other = m_reference.emplace(runOtherKernel(m_runner, m_recording, expectation));
        const double tolerance = spec::guessedTolerance(longestBuffer(other.plan), other.result);
        return spec::judgeAgainstKernel({other.plan, other.result, {.subject = "Result", .tolerance = tolerance}},
                                        m_recording.result, m_recording.plan, runs);
    }

    [[nodiscard]] Verdict byFile(const Expectation& expectation, const DeviceRuns& runs) const {
        return spec::judgeByFile({{expectation.file, expectation.part}}, m_recording.plan, m_recording.result, runs);
    }

    Runner& m_runner;
    const RunRequest& m_request;
    const Recording& m_recording;
    std::optional<Recording> m_reference;
};

/// The same run, with the start of a buffer for its result.
Recording withResultIn(Recording recording, BufferIndex buffer, std::size_t length) {
    recording.plan.result = ResultPlace{.buffer = buffer, .length = length};
    recording.result = recording.finalBuffers[buffer].values.slice(0, length);
    return recording;
}

/// The length of a bare kernel's output is a guess, so an end that nothing wrote is no part of it.
Ruling judgeExpectation(Runner& runner, const RunRequest& request, const Recording& recording,
                        const Expectation& expectation) {
    Ruling ruling = ResultJudge(runner, request, recording).judge(&expectation);
    const BufferIndex buffer = recording.plan.result.value().buffer;
    const std::size_t length = ruling.verdict.value().expected.size();
    bool hasSpareEnd = request.experiment.proposesLaunch() && !recording.footprints.empty() && length > 0 &&
                       length < recording.result.size();
    for (std::size_t index = length; hasSpareEnd && index < recording.result.size(); ++index) {
        hasSpareEnd = !recording.footprints[buffer].writerOf(index);
    }
    return hasSpareEnd ? ResultJudge(runner, request, withResultIn(recording, buffer, length)).judge(&expectation)
                       : ruling;
}

/// No name stands for the result's.
BufferIndex bufferToCompare(const std::string& name, const Plan& plan) {
    if (name.empty() && plan.result) {
        return plan.result->buffer;
    }
    const auto found = std::ranges::find(plan.buffers, name, &Buffer::name);
    if (found == plan.buffers.end()) {
        std::vector<std::string> names;
        std::ranges::transform(plan.buffers, std::back_inserter(names), &Buffer::name);
        throw InputError(fmt::format("There is no {} to compare. Name one of these, as in --expect BUFFER=FILE: {}.",
                                     name.empty() ? "result" : "buffer " + quoteText(name), fmt::join(names, ", ")));
    }
    return BufferIndex(found - plan.buffers.begin());
}

int gravityOf(const std::optional<Verdict>& verdict) {
    return !verdict ? 0 : verdict->verified ? 1 : verdict->undecided ? 2 : 3;
}

} // namespace

Ruling judgeResult(Runner& runner, const RunRequest& request, const Recording& recording) {
    if (hasFinding(recording, {FindingKind::RunawayLoop})) {
        return {};
    }
    if (auto difference = judgeReplay(runner, request.experiment, recording)) {
        return {difference};
    }
    const Plan& plan = recording.plan;
    std::map<BufferIndex, Expectation> expected;
    for (const auto& [name, expectation] : request.settings.expected) {
        if (const BufferIndex buffer = bufferToCompare(name, plan); !expected.emplace(buffer, expectation).second) {
            throw InputError(fmt::format("{} is the result, so it was given two expectations.", name));
        }
    }
    const auto ofResult = expected.extract(plan.result ? plan.result->buffer : plan.buffers.endKey());
    Ruling gravest = ofResult ? judgeExpectation(runner, request, recording, ofResult.mapped())
                              : ResultJudge(runner, request, recording).judge(nullptr);
    std::vector<std::string> others;
    for (const auto& [buffer, expectation] : expected) {
        Ruling other = judgeExpectation(runner, request, withResultIn(recording, buffer, plan.buffers[buffer].length),
                                        expectation);
        Verdict& verdict = other.verdict.value();
        verdict.buffer = buffer;
        verdict.headline = fmt::format("{}: {}", plan.buffers[buffer].name, verdict.headline);
        if (gravityOf(other.verdict) > gravityOf(gravest.verdict)) {
            std::swap(gravest, other);
        }
        if (other.verdict) {
            others.push_back(other.verdict->headline + ".");
        }
    }
    if (gravest.verdict) {
        std::ranges::move(others, std::back_inserter(gravest.verdict->remarks));
    }
    return gravest;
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
