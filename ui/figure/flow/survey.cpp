#include "ui/figure/flow/usage.h"

#include "core/recording/access.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Two arguments that are bound to one buffer are one memory.
void addMemory(Draft& draft, ObjectId id) {
    const Object& object = draft.program.objects[id];
    const Binding binding = id < draft.bindings.endKey() ? draft.bindings[id] : Binding{{}, object.element.bytes, id};
    std::optional<StorageIndex>& index = draft.memoryOfObject[binding.storage];
    if (!index) {
        Storage memory{.name = object.name, .space = object.space, .element = object.element, .buffer = binding.buffer};
        if (memory.element.shape == ValueType::Shape::Opaque || memory.element.bytes == 0) {
            const ScalarType scalar = binding.buffer ? draft.plan.buffers[*binding.buffer].type : ScalarType::UChar;
            memory.element = {.scalar = scalar, .bytes = static_cast<std::uint32_t>(sizeOf(scalar))};
        }
        memory.length = static_cast<std::int64_t>(binding.bytes / memory.element.bytes);
        index = draft.figure.memories.add(std::move(memory));
    }
    draft.memoryOfObject[id] = index;
}

bool onlyReads(const Draft& draft, const Event& event) {
    const Site& site = draft.program.sites[event.site];
    if (site.kind != SiteKind::Atomic || !writesMemory(site)) {
        return readsMemory(site);
    }
    const auto bringsData = [&](EventIndex source) {
        return draft.trace.events[source].carriesData && !writesMemory(draft.siteOf(source));
    };
    return readsMemory(site) && event.fault == Fault::None &&
           std::ranges::equal(draft.trace.valueOf(event, site), draft.trace.writtenBy(event, site)) &&
           std::ranges::none_of(draft.trace.valueSourcesOf(event), bringsData);
}

/// Private memory is worth showing when it holds data, or goes wrong.
bool isWorthShowing(const Draft& draft, const Event& event) {
    const auto isCollective = [&](EventIndex source) { return draft.siteOf(source).kind == SiteKind::Collective; };
    return event.carriesData || event.fault != Fault::None ||
           (draft.program.sites[event.site].kind == SiteKind::Load && event.valueLinks == 0) ||
           std::ranges::any_of(draft.trace.valueSourcesOf(event), isCollective);
}

/// A site's events in a step are treated alike, so that a row has no holes.
void markShownEvents(Draft& draft, const Step& step) {
    for (EventIndex first = step.firstEvent, end = first; first < step.endEvent; first = end) {
        while (end < step.endEvent && draft.trace.events[end].site == draft.trace.events[first].site) {
            ++end;
        }
        const SiteKind kind = draft.siteOf(first).kind;
        const std::span events(&draft.trace.events[first], end.value - first.value);
        if ((!isAccess(kind) && kind != SiteKind::Assign) ||
            std::ranges::none_of(events, [&](const Event& event) { return isWorthShowing(draft, event); })) {
            continue;
        }
        const bool reads = std::ranges::all_of(events, [&](const Event& event) { return onlyReads(draft, event); });
        for (EventIndex index = first; index < end; ++index) {
            const Event& event = draft.trace.events[index];
            if (event.fault == Fault::Wild) {
                continue;
            }
            draft.shown[index.value] = true;
            draft.reading[index.value] = reads;
            if (!draft.memoryOfObject[event.object]) {
                addMemory(draft, event.object);
            }
        }
    }
}

/// The element that a write took its value from or, if that was private, the work-item.
std::int64_t anchorOf(const Draft& draft, EventIndex write) {
    Derivation derivation;
    draft.derive(write, derivation);
    for (const Origin& origin : derivation.origins) {
        const Event& event = draft.trace.events[origin.event];
        if (!origin.address && draft.program.objects[event.object].space != Space::Private) {
            return std::max<std::int64_t>(draft.touchOf(event).shown, 0);
        }
    }
    return draft.trace.events[write].item.value;
}

void noteAccess(const Draft& draft, EventIndex index, const Touch& touch, Usage& usage) {
    const Event& event = draft.trace.events[index];
    const std::int64_t group = event.group.value;
    const std::int64_t last = touch.shown + touch.count - 1;
    usage.end = std::max(usage.end, last + 1);
    usage.lead = std::max(usage.lead, -touch.shown);
    usage.lowestStride = std::max(usage.lowestStride, last / (group + 1) + 1);
    if (group > 0) {
        usage.highestStride = std::min(usage.highestStride, touch.shown / group);
    }
    for (const EventIndex source : draft.trace.addressSourcesOf(event)) {
        usage.addressedByData |= draft.trace.events[source].carriesData;
    }
    if (!draft.writes(index)) {
        const auto& loops = draft.trace.steps[event.step].iterations;
        usage.streamed |= std::ranges::any_of(loops, [](const auto& loop) { return loop.second > 0; });
        return;
    }
    if (!std::exchange(usage.written, true)) {
        usage.firstWriter = draft.frameOf(event);
    }
    usage.ownElements &= touch.shown == group;
    if (usage.anchors.size() < 2) {
        usage.anchors.push_back(anchorOf(draft, index));
    }
    usage.keepsToLanes &= touch.shown % draft.groupSize == event.item.value;
    if (usage.keepsToLanes && event.item.value == 0) {
        const std::int64_t half = touch.shown / draft.groupSize;
        usage.alternates |= usage.halfOfSite.try_emplace(event.site, half).first->second > half;
        usage.halfOfSite[event.site] = half;
    }
}

void noteStep(const Draft& draft, const Step& step, Table<StorageIndex, Usage>& usages) {
    std::map<std::pair<StorageIndex, bool>, std::int64_t> perItem;
    std::optional<std::pair<SiteId, ObjectId>> counted;
    for (EventIndex index = step.firstEvent; index < step.endEvent; ++index) {
        if (!draft.shown[index.value]) {
            continue;
        }
        const Event& event = draft.trace.events[index];
        const StorageIndex memory = draft.memoryOf(event);
        const Touch touch = draft.touchOf(event);
        noteAccess(draft, index, touch, usages[memory]);
        // A load of something written in this pass finds its cell already there.
        const bool needsCell = draft.writes(index) || draft.writesSeenBy(index).empty() || draft.readsAhead(index);
        const std::pair access(event.site, event.object);
        if (needsCell && std::exchange(counted, access) != access) {
            const std::int64_t count = perItem[{memory, draft.writes(index)}] += touch.count;
            usages[memory].perItem = std::max(usages[memory].perItem, count);
        }
    }
}

} // namespace

void surveyMemories(Draft& draft) {
    draft.memoryOfObject.resize(draft.program.objects.size());
    draft.shown.resize(draft.trace.events.size());
    draft.reading.resize(draft.trace.events.size());
    for (const Step& step : draft.trace.steps) {
        markShownEvents(draft, step);
    }

    Table<StorageIndex, Usage> usages(draft.figure.memories.size());
    for (const Step& step : draft.trace.steps) {
        noteStep(draft, step, usages);
    }
    arrangeColumns(draft, usages);
}

} // namespace lanescope::diagram
