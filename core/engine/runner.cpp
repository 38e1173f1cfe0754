#include "core/engine/runner.h"

#include "core/device/launch_limits.h"
#include "core/device/process/shared_array.h"
#include "core/engine/assembly.h"
#include "core/engine/coverage.h"
#include "core/engine/notes.h"
#include "core/engine/run_request.h"
#include "core/experiment/plan/device_fit.h"
#include "core/recording/completeness.h"
#include "core/recording/faulty.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

const KernelSignature& signatureOf(const Pass& pass, const ProgramMap& program) {
    const auto found = std::ranges::find(program.kernels, pass.kernel, &KernelSignature::name);
    if (found == program.kernels.end()) {
        throw InputError(fmt::format("The program has no kernel named `{}`.", pass.kernel));
    }
    return *found;
}

std::size_t fingerprintOf(const InstrumentedProgram& program, const DeviceInfo& device) {
    return std::hash<std::string>()(device.driver + program.instrumentedSource);
}

/// PoCL's sub-group functions take in lanes that do not exist when a group ends in part of a sub-group, and do not
/// link for the smallest groups.
bool troublesNativeSubGroups(const Plan& plan, const InstrumentedProgram& program) {
    return program.usesSubGroups && !program.emulation.subGroups &&
           std::ranges::any_of(plan.passes, [&](const Pass& pass) {
               const std::uint32_t width = signatureOf(pass, program.map).subGroupWidthIn(plan.source);
               return pass.range.groupSize() <= 2 || (width != 0 && pass.range.groupSize() % width != 0);
           });
}

/// What the source has already stays, so that a part of a recorded plan runs the same program.
void addImageUses(Plan& plan) {
    for (const Pass& pass : plan.passes) {
        for (std::uint32_t position = 0; position < pass.arguments.size(); ++position) {
            if (const auto* image = std::get_if<ImageArgument>(&pass.arguments[position])) {
                const ImageUse use{pass.kernel, position, image->format.type, image->format.channels()};
                if (std::ranges::count(plan.source.images, use) == 0) {
                    plan.source.images.push_back(use);
                }
            }
        }
    }
}

/// Nothing can hold the unmodified kernels to a schedule.
Plan unscheduled(Plan plan) {
    plan.source.schedule = Schedule::Device;
    return plan;
}

/// A plan of one recorded pass.
Plan planOfPass(const Recording& recording, PassIndex pass) {
    Plan plan{.source = recording.plan.source, .buffers = recording.plan.buffers};
    plan.passes.add(recording.plan.passes[pass]);
    plan.passes.front().transfers.clear();
    const std::set<BufferIndex> used = buffersOf(plan.passes.front());
    for (BufferIndex buffer; buffer < plan.buffers.endKey(); ++buffer) {
        plan.buffers[buffer].initial =
            used.contains(buffer) ? std::optional(recording.passes[pass].before[buffer].values) : std::nullopt;
    }
    return plan;
}

} // namespace

bool hasFinding(const Recording& recording, std::initializer_list<FindingKind> kinds) {
    return std::ranges::any_of(recording.findings,
                               [&](const Finding& finding) { return std::ranges::count(kinds, finding.kind) > 0; });
}

bool isSafeUnmodified(const Recording& recording) {
    const auto isHarmless = [](FindingKind kind) {
        return kind == FindingKind::Race || kind == FindingKind::UninitializedRead || explainsWrongResult(kind);
    };
    return std::ranges::all_of(recording.findings, [&](const Finding& finding) {
        return isHarmless(finding.kind) && std::ranges::all_of(finding.consequences, isHarmless);
    });
}

Runner::Runner(DeviceInfo device, Helper& worker, ProgramStore& programs, FragileSources& fragile,
               const Supervision& supervision)
    : m_device(std::move(device)), m_worker(worker), m_programs(programs), m_fragile(fragile),
      m_supervision(supervision) {}

template <class Question>
typename Question::Answer Runner::askRetrying(Question question) {
    const std::size_t fingerprint = fingerprintOf(question.workload.program, m_device);
    question.workload.optimize = !m_fragile.contains(fingerprint);
    try {
        return m_worker.ask(question, m_supervision);
    } catch (const HelperLost& loss) {
        if (!loss.mayBeOptimizer()) {
            throw;
        }
    }
    m_fragile.insert(fingerprint);
    question.workload.optimize = false;
    return m_worker.ask(std::move(question), m_supervision);
}

std::shared_ptr<const InstrumentedProgram> Runner::programFor(const ProgramSource& source) {
    // One request sees one version of a program, even if an included file changes meanwhile.
    if (!m_latest || m_latest->first != source) {
        m_latest = {source, m_programs.programFor(source, m_device, m_worker, m_supervision)};
    }
    return m_latest->second;
}

void Runner::prepare(Plan& plan) {
    for (Buffer& buffer : plan.buffers) {
        buffer.initial = buffer.initial ? std::optional(shareable(*buffer.initial)) : std::nullopt;
    }
    if (troublesNativeSubGroups(plan, *programFor(plan.source))) {
        plan.source.emulateSubGroups = true;
    }
}

std::pair<RunOutcome, std::shared_ptr<const InstrumentedProgram>>
Runner::tryOut(Plan plan, const Coverage& coverage, std::optional<std::uint64_t> loopBudget) {
    prepare(plan);
    Workload workload = workloadOf(plan);
    workload.loopBudget = loopBudget;
    if (const std::optional<std::string> obstacle = whyUntraceable(workload.program)) {
        throw CannotGuard(*obstacle);
    }
    if (const std::optional<std::string> obstacle = obstacleToGuarding(workload)) {
        throw DeviceError(*obstacle);
    }
    try {
        return {askRetrying(GuardedRun{workload, coverage}), programFor(workload.plan.source)};
    } catch (const BuildError& error) {
        throw CannotGuard(error.what());
    } catch (const HelperLost& loss) {
        throw CannotGuard(loss.what());
    }
}

Recording Runner::record(Plan plan, const Coverage& coverage) {
    prepare(plan);
    const Workload workload = workloadOf(plan);
    std::optional<std::string> obstacle = obstacleToGuarding(workload);
    if (!obstacle) {
        try {
            const RunOutcome outcome = askRetrying(GuardedRun{workload, coverage});
            Recording recording = recordingOf(workload, outcome);
            recording.notes = notesOnGuardedRun(workload.program, plan, coverage, outcome);
            return recording;
        } catch (const BuildError& error) {
            obstacle = fmt::format("Their traced form does not build. {}", error.what());
        }
    }
    // No device can build CUDA as it is written, and its translation counts on a run that found no fault.
    if (m_onlyGuarded || workload.program.map.language == Language::Cuda) {
        throw CannotGuard(*obstacle + ".");
    }
    if (plan.source.schedule != Schedule::Device) {
        throw InputError(fmt::format("Only kernels that can be traced can be held to a schedule. {}.", *obstacle));
    }
    const std::string lack = fmt::format("{} lacks a part of OpenCL C that the kernels use, and "
                                         "Lanescope cannot supply it here. {}.",
                                         m_device.name, *obstacle);
    if (workload.program.emulation.any()) {
        throw DeviceError(lack);
    }
    Recording recording;
    try {
        recording = recordingOf(workload, m_worker.ask(PlainRun{workload}, m_supervision));
    } catch (const BuildError&) {
        if (workload.program.untraceable.empty()) {
            throw;
        }
        // Clang has accepted the source, so it is OpenCL C.
        throw DeviceError(lack);
    }
    recording.notes.push_back(noteOnUnguardedRun(*obstacle));
    // A small overrun on a CPU goes unnoticed, and crashes some later run.
    m_worker.kill();
    return recording;
}

std::shared_ptr<const Trace> Runner::retrace(const Recording& recording, PassIndex pass, GroupRange groups,
                                             std::size_t traceWords) {
    const Coverage coverage{.traced = {groups}, .traceWords = traceWords, .others = OtherGroups::Skip};
    const RunOutcome outcome = askRetrying(GuardedRun{workloadOf(planOfPass(recording, pass)), coverage});
    return traceOf(recording, pass, outcome.passes.front().logs);
}

Recording Runner::recordUnmodified(const Recording& guarded) {
    const Workload workload = workloadOf(unscheduled(guarded.plan));
    return recordingOf(workload, askRetrying(PlainRun{workload, wasGuarded(guarded)}));
}

Recording Runner::rerun(const Plan& plan) {
    if (!m_trusting || plan.source.schedule != Schedule::Device) {
        return record(plan, rerunCoverage(plan));
    }
    const Workload workload = workloadOf(plan);
    return recordingOf(workload, askRetrying(PlainRun{workload, true}));
}

PlanRunner Runner::planRunner() {
    return [this](const Plan& plan) {
        const Recording recording = rerun(plan);
        return PlanOutcome{.buffers = valuesOf(recording.finalBuffers),
                           .fault = recording.findings.empty() ? "" : recording.findings.front().message,
                           .isContained = isSafeUnmodified(recording)};
    };
}

Timings Runner::time(const Plan& plan, bool inBounds) {
    return askTimed({workloadOf(unscheduled(plan))}, inBounds).timings;
}

std::pair<Timings, Recording> Runner::timeWithResult(const Plan& plan, bool inBounds) {
    const Workload workload = workloadOf(unscheduled(plan));
    TimedOutcome outcome = askTimed({workload, true}, inBounds);
    return {outcome.timings, recordingOf(workload, {.passes = {{.changes = {std::move(outcome.result)}}}})};
}

TimedOutcome Runner::askTimed(const TimedRun& question, bool inBounds) {
    TimedOutcome outcome = askRetrying(question);
    if (!inBounds) {
        m_worker.kill();
    }
    return outcome;
}

Workload Runner::workloadOf(const Plan& plan) {
    Workload workload{.device = m_device.position, .plan = plan};
    addImageUses(workload.plan);
    workload.program = *programFor(workload.plan.source);
    spec::checkFit(plan, workload.program.map.kernels, m_device);
    for (const Pass& pass : plan.passes) {
        const KernelSignature& kernel = signatureOf(pass, workload.program.map);
        if (kernel.entry.empty() == (workload.program.map.language == Language::Cuda)) {
            throw InputError(fmt::format("`{}` is in OpenCL C, and another pass is in CUDA. Only a reference or a "
                                         "setup pass may be in OpenCL C beside CUDA.",
                                         pass.kernel));
        }
        requireWithinOwnLimits(pass, kernel);
    }
    return workload;
}

std::optional<std::string> Runner::obstacleToGuarding(const Workload& workload) const {
    for (const Pass& pass : workload.plan.passes) {
        const std::size_t exchange = logformat::exchangeBytes(pass.range.groupSize(), workload.program.exchangesValues);
        if (spec::localBytesOf(pass, signatureOf(pass, workload.program.map)) + exchange > m_device.localMemoryBytes) {
            return fmt::format("Tracing takes {} bytes of local memory, and `{}` leaves fewer", exchange, pass.kernel);
        }
    }
    return whyUntraceable(workload.program);
}

Recording Runner::recordingOf(const Workload& workload, const RunOutcome& outcome) {
    const auto program = programFor(workload.plan.source);
    Recording recording{.plan = workload.plan, .device = m_device, .program = {program, &program->map}};
    assemble(recording, outcome, m_supervision.stop);
    return recording;
}

} // namespace lanescope
