#include "core/engine/fitting/fitter.h"

#include "core/engine/fitting/search.h"
#include "core/experiment/bare/names.h"
#include "core/experiment/bare/proposal.h"
#include "core/recording/binding.h"
#include "core/recording/completeness.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace lanescope::bare {
namespace {

constexpr std::size_t rememberedLaunches = 16;

/// The furthest offset that is known to have been tried in each object that was overrun.
std::map<ObjectId, std::int64_t> overrunsIn(const Recording& recording) {
    std::map<ObjectId, std::int64_t> furthest;
    const auto note = [&](ObjectId object, SiteId site, std::int64_t offset) {
        furthest[object] = std::max(furthest[object], offset + recording.program->sites[site].type.bytes);
    };
    for (const Finding& finding : recording.findings) {
        for (const Witness& witness :
             finding.kind == FindingKind::OutOfBounds ? finding.witnesses : Finding().witnesses) {
            note(witness.object, witness.site, witness.offset);
        }
    }
    for (const PassRecord& pass : recording.passes) {
        for (const Event& event : pass.trace->events) {
            if (event.fault == Fault::OutOfBounds) {
                note(event.object, event.site, event.offset);
            }
        }
    }
    return furthest;
}

} // namespace

RunRequest Fitter::fitted(Runner& runner, RunRequest request, const Supervision& supervision) {
    request.experiment.guess.reset();
    if (!request.experiment.proposesLaunch()) {
        return request;
    }
    const auto program = runner.programFor(programOf(request.experiment, request.settings, request.device));
    const std::vector<KernelSignature>& kernels = program->map.kernels;
    if (kernels.empty()) {
        return request;
    }
    const Guess first = guessFor(request.experiment, request.settings, chosenKernel(request.settings, kernels));
    auto known = std::ranges::find_if(
        m_entries, [&](const Entry& entry) { return entry.program == program && entry.first == first; });
    if (known == m_entries.end()) {
        reportActivity(supervision, "Fitting the launch");
        RunRequest unscheduled = request;
        unscheduled.settings.schedule.reset();
        TrialRunner trials(runner, unscheduled, kernels);
        try {
            m_entries.push_front({program, first, std::make_shared<const Guess>(searchFrom(first, trials))});
        } catch (const CannotGuard&) {
            return request;
        }
        m_entries.resize(std::min(m_entries.size(), rememberedLaunches));
        known = m_entries.begin();
    }
    request.experiment.guess = known->found;
    return request;
}

bool lengthenOverrunBuffers(RunRequest& request, const Recording& recording) {
    if (!request.experiment.guess || !hasFinding(recording, {FindingKind::OutOfBounds})) {
        return false;
    }
    Guess guess = *request.experiment.guess;
    const ProgramMap& program = *recording.program;
    const Bindings bindings = bindObjects(program, recording.plan.passes.front(), recording.plan.buffers);
    for (const auto& [id, end] : overrunsIn(recording)) {
        if (id.value >= program.memoryObjects || program.objects[id].kind != Object::Kind::Argument) {
            continue;
        }
        const Object& object = program.objects[id];
        MemoryGuess& memory = guess.memories.at(object.parameter);
        const bool isGiven = request.settings.buffers.contains(object.name) ||
                             (object.parameter == guess.input && request.settings.input);
        const std::size_t bytes = std::max(object.element.bytes, 1U);
        const std::size_t length = bindings[id].bytes / bytes;
        const std::size_t reach = (static_cast<std::size_t>(end) + bytes - 1) / bytes;
        // Where only a first overrun is known, there may be longer ones.
        const bool isExact = isWhollyTraced(recording) && !memory.isIndexedByData;
        const std::size_t wanted = isExact ? reach : std::bit_ceil(reach);
        const bool hasRoom = object.space == Space::Local ? wanted * bytes <= request.device.localMemoryBytes / 4
                                                          : wanted <= std::max(longestGuess, 4 * length);
        const bool isStray = memory.strayIndex && reach > *memory.strayIndex;
        if (reach > length && hasRoom && !isGiven && !isStray && !memory.length.isTold && !memory.keepsLength) {
            memory.length.extra += wanted - length;
        }
    }
    const bool hasGrown = guess != *request.experiment.guess;
    request.experiment.guess = std::make_shared<const Guess>(std::move(guess));
    return hasGrown;
}

bool lengthenShortResult(RunRequest& request, const Recording& judged) {
    if (!request.experiment.guess || !judged.verdict || judged.verdict->buffer || !judged.plan.result) {
        return false;
    }
    const BufferIndex result = judged.plan.result->buffer;
    const Buffer& buffer = judged.plan.buffers[result];
    const std::size_t expected = judged.verdict->expected.size();
    Guess guess = *request.experiment.guess;
    for (auto& [argument, memory] : guess.memories) {
        const auto* bound = std::get_if<BufferIndex>(&judged.plan.passes.front().arguments.at(argument));
        if (bound != nullptr && *bound == result && memory.contents == Contents::Zeros &&
            memory.length.factors.empty() && memory.length.extra == buffer.length &&
            !request.settings.buffers.contains(buffer.name) && isNearMiss(expected, buffer.length)) {
            memory.length.extra = expected;
            request.experiment.guess = std::make_shared<const Guess>(std::move(guess));
            return true;
        }
    }
    return false;
}

void requireLaunchToSpanInput(const RunRequest& request, const Plan& plan,
                              const std::vector<KernelSignature>& kernels) {
    const auto input = std::ranges::find_if(plan.buffers, &Buffer::isInput);
    const KernelSignature& kernel = chosenKernel(request.settings, kernels);
    const Guess chosen = withAllChoices(*request.experiment.guess, kernel, request.settings);
    const auto isFree = [](const auto& entry) { return entry.second.role == Role::Side; };
    if (input == plan.buffers.end() || !chosen.input || std::ranges::any_of(chosen.values, isFree) ||
        std::ranges::any_of(chosen.axes, [](const Axis& axis) { return !axis.chosenExtent; })) {
        return;
    }
    const std::size_t spanned = chosen.valueOf(chosen.memories.at(*chosen.input).length) *
                                kernel.parameters.at(*chosen.input).type.bytes / sizeOf(input->type);
    if (input->length > 2 * spanned) {
        throw InputError(fmt::format("The extents that you set span {} of the input's {} values. To time a longer "
                                     "input, leave them to follow its length.",
                                     spanned, input->length));
    }
}

} // namespace lanescope::bare
