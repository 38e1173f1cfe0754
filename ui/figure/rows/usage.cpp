// The facts that the rules for columns and rows go by. Nothing is decided here.
#include "ui/figure/rows/draft.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

std::int64_t anchorOf(const Draft& draft, const Action& action, const Access& write) {
    for (DependencyIndex index = action.firstDependency; index < action.endDependency; ++index) {
        const Dependency& dependency = draft.flow.dependencies[index];
        const Value& from = draft.flow.values[dependency.from];
        if (dependency.to == write.value && !dependency.address &&
            draft.flow.memories[from.memory].space != Space::Private) {
            return std::max<std::int64_t>(draft.flow.nearIndexOf(from), 0);
        }
    }
    return draft.trace.events[write.event].item.value;
}

Usage& noteAccess(Draft& draft, const Access& access) {
    const Event& event = draft.trace.events[access.event];
    const Value& value = draft.flow.values[access.value];
    const std::int64_t index = draft.flow.nearIndexOf(value);
    const std::int64_t group = event.group.value;
    Usage& usage = draft.usages[value.memory];
    usage.end = std::max(usage.end, index + 1);
    usage.lead = std::max(usage.lead, -index);
    usage.lowestStride = std::max(usage.lowestStride, index / (group + 1) + 1);
    if (group > 0) {
        usage.highestStride = std::min(usage.highestStride, index / group);
    }
    for (const EventIndex source : draft.trace.addressSourcesOf(event)) {
        usage.addressedByData |= draft.trace.events[source].carriesData;
    }
    return usage;
}

void noteLoad(Draft& draft, const Access& load) {
    const Event& event = draft.trace.events[load.event];
    Usage& usage = noteAccess(draft, load);
    const auto& loops = draft.trace.steps[event.step].iterations;
    usage.streamed |= std::ranges::any_of(loops, [](const auto& loop) { return loop.second > 0; });
    usage.watched |= draft.program.sites[event.site].kind == SiteKind::Atomic &&
                     draft.flow.values[load.value].origin == Value::Origin::Older;
}

void noteWrite(Draft& draft, const Action& action, const Access& write) {
    const Event& event = draft.trace.events[write.event];
    const std::int64_t index = draft.flow.nearIndexOf(draft.flow.values[write.value]);
    Usage& usage = noteAccess(draft, write);
    usage.countedByAtomics |= draft.program.sites[event.site].atomic == AtomicOperation::Add;
    if (!usage.isWritten()) {
        usage.firstWriter = draft.flow.slotOf(event);
    }
    if (usage.anchors.size() < 2) {
        usage.anchors.push_back(anchorOf(draft, action, write));
    }
    usage.keepsToLanes &= index % draft.groupSize == event.item.value;
    if (usage.keepsToLanes && event.item.value == 0) {
        const std::int64_t half = index / draft.groupSize;
        usage.alternates |= usage.halfOfSite.try_emplace(event.site, half).first->second > half;
        usage.halfOfSite[event.site] = half;
    }
}

/// Each site needs as many columns as its first access has elements.
void countPerItem(Draft& draft, const std::vector<Access>& accesses) {
    std::map<std::pair<StorageIndex, SiteId>, EventIndex> firsts;
    std::map<StorageIndex, std::int64_t> counts;
    for (const Access& access : accesses) {
        const StorageIndex memory = draft.flow.values[access.value].memory;
        const SiteId site = draft.trace.events[access.event].site;
        if (firsts.try_emplace({memory, site}, access.event).first->second == access.event) {
            draft.usages[memory].perItem = std::max(draft.usages[memory].perItem, ++counts[memory]);
        }
    }
}

} // namespace

void surveyUsage(Draft& draft) {
    draft.usages.resize(draft.flow.memories.size());
    for (const Action& action : draft.flow.actions) {
        // A load of something written in this pass finds its cell already there.
        std::vector<Access> needingCells;
        for (const Reading& reading : action.readings) {
            if (reading.isLoad) {
                noteLoad(draft, reading);
            }
            if (reading.isLoad && !draft.flow.values[reading.value].isWritten()) {
                needingCells.push_back({reading.value, reading.event});
            }
        }
        for (const Access& write : action.writes) {
            noteWrite(draft, action, write);
        }
        countPerItem(draft, needingCells);
        countPerItem(draft, action.writes);
    }
}

} // namespace lanescope::diagram
