#include "core/exercise/spending.h"

#include "core/analysis/cost/requests.h"
#include "core/recording/access.h"
#include "core/recording/binding.h"

#include <algorithm>
#include <map>

namespace lanescope {
namespace {

/// Broadcasts and shuffles only move values, and leave the algorithm to the student.
std::uint64_t collectivesIn(const ProgramMap& program, std::span<const Event> events) {
    return std::ranges::count_if(events, [&](const Event& event) {
        const Site& site = program.sites[event.site];
        return site.kind == SiteKind::Collective && site.exchange != Exchange::OneLane;
    });
}

/// A shuffle or a broadcast fetches a value as a load does. The whole group carries out an asynchronous copy.
bool isOwnAccess(const ProgramMap& program, const Event& event) {
    const Site& site = program.sites[event.site];
    return site.kind == SiteKind::Collective ||
           (isAccess(site.kind) && !site.asynchronous && program.objects[event.object].space != Space::Private);
}

/// Those of the busiest work-item.
std::uint64_t accessSpanOf(const ProgramMap& program, std::span<const Event> events) {
    std::map<std::pair<GroupIndex, ItemIndex>, std::uint64_t> accesses;
    std::uint64_t most = 0;
    for (const Event& event : events) {
        if (isOwnAccess(program, event)) {
            most = std::max(most, ++accesses[{event.group, event.item}]);
        }
    }
    return most;
}

std::uint64_t inputBytesIn(const Recording& recording, const Bindings& bindings, std::span<const Event> events) {
    std::uint64_t bytes = 0;
    for (const Event& event : events) {
        if (const Site& site = recording.program->sites[event.site]; readsMemory(site) && event.fault == Fault::None) {
            const std::optional<BufferIndex> buffer = bindings[event.object].buffer;
            bytes += buffer && recording.plan.buffers[*buffer].isInput ? site.type.bytes : 0;
        }
    }
    return bytes;
}

std::uint64_t globalAtomicsIn(const ProgramMap& program, std::span<const Event> events) {
    return std::ranges::count_if(events, [&](const Event& event) {
        return program.sites[event.site].kind == SiteKind::Atomic && spaceReached(program, event) == Space::Global;
    });
}

} // namespace

std::vector<StepSpending> spendingByStep(const Recording& recording, const Hardware& hardware, Counting counting) {
    const ProgramMap& program = *recording.program;
    std::vector<StepSpending> steps;
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        const Trace& trace = *recording.passes[pass].trace;
        const Bindings bindings = bindObjects(program, recording.plan.passes[pass], recording.plan.buffers);
        const PassCost cost = costOfPass(program, trace, hardware, counting);
        for (StepIndex step; step < trace.steps.endKey(); ++step) {
            const auto events = trace.eventsOf(trace.steps[step]);
            const Cost& ofStep = cost.steps[step];
            steps.push_back({{pass, step},
                             {ofStep, collectivesIn(program, events), accessSpanOf(program, events),
                              ofStep.sectors - ofStep.idealSectors, inputBytesIn(recording, bindings, events),
                              globalAtomicsIn(program, events)}});
        }
    }
    return steps;
}

} // namespace lanescope
