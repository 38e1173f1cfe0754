#include "ui/figure/flow/draft.h"

#include "core/recording/access.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// An overrun of up to this many elements is drawn where it happened.
constexpr std::int64_t nearOverrun = 16;

/// A `combine` may stand in the arm of a `?:` that was not taken, so only its own event shows that it ran.
bool performsOperation(const Site& site) {
    return site.kind == SiteKind::Operation ||
           (!site.operation.empty() && site.operation != "combine" && site.kind != SiteKind::Collective);
}

void follow(const Draft& draft, EventIndex index, bool address, Derivation& into);

void followSources(const Draft& draft, EventIndex index, bool address, Derivation& into) {
    const Event& event = draft.trace.events[index];
    const Site& site = draft.program.sites[event.site];
    const bool mixesLanes = site.kind == SiteKind::Collective && site.exchange != Exchange::OneLane;
    if (!address && mixesLanes) {
        into.collective = event.site;
    } else if (!address && !into.operation && performsOperation(site)) {
        into.operation = event.site;
    }

    // A collective is drawn as a box that each lane enters once, not as edges from all to all.
    const std::uint32_t lane = event.item.value - (site.exchange == Exchange::BeforeOwn ? 1 : 0);
    for (const EventIndex source : draft.trace.valueSourcesOf(event)) {
        if (!mixesLanes || draft.trace.events[source].item.value == lane) {
            follow(draft, source, address, into);
        }
    }
    for (const EventIndex source : draft.trace.addressSourcesOf(event)) {
        if (draft.trace.events[source].carriesData) {
            follow(draft, source, true, into);
        }
    }
}

void follow(const Draft& draft, EventIndex index, bool address, Derivation& into) {
    const SiteKind kind = draft.siteOf(index).kind;
    if (kind == SiteKind::Operation || kind == SiteKind::Read || kind == SiteKind::Collective) {
        followSources(draft, index, address, into);
        return;
    }
    if (!draft.shown[index.value]) {
        return;
    }
    into.origins.push_back({index, address});
    if (!draft.loads(index)) {
        return;
    }
    for (const EventIndex source : draft.trace.addressSourcesOf(draft.trace.events[index])) {
        if (draft.trace.events[source].carriesData) {
            follow(draft, source, true, into);
        }
    }
}

} // namespace

Draft::Draft(const Recording& recording, PassIndex pass)
    : program(*recording.program), plan(recording.plan), launch(recording.plan.passes[pass]),
      record(recording.passes[pass]), trace(*record.trace), bindings(bindObjects(program, launch, plan.buffers)),
      groupSize(static_cast<std::int64_t>(launch.range.groupSize())) {
    figure.pass = pass;
    figure.groups = trace.groups;
}

std::span<const EventIndex> Draft::writesSeenBy(EventIndex load) const {
    std::span<const EventIndex> sources = trace.valueSourcesOf(trace.events[load]);
    // An atomic lists its operands first, and may have seen one that changed nothing.
    for (std::size_t hops = 0; siteOf(load).kind == SiteKind::Atomic && !sources.empty(); ++hops) {
        const EventIndex seen = sources.back();
        // In a damaged recording they may name each other in a circle.
        if (!writesMemory(siteOf(seen)) || hops == trace.events.size()) {
            return {};
        }
        if (!loads(seen)) {
            return sources.last(1);
        }
        sources = trace.valueSourcesOf(trace.events[seen]);
    }
    return sources;
}

bool Draft::readsAhead(EventIndex load) const {
    const std::span<const EventIndex> seen = writesSeenBy(load);
    return siteOf(load).kind == SiteKind::Atomic && !seen.empty() &&
           trace.events[seen.front()].step > trace.events[load].step;
}

StorageIndex Draft::memoryOf(const Event& event) const {
    return memoryOfObject[event.object].value_or(StorageIndex());
}

int Draft::frameOf(const Event& event) const {
    return static_cast<int>(trace.slotOf(event.group).value_or(0));
}

Touch Draft::touchOf(const Event& event) const {
    const Storage& memory = figure.memories[memoryOf(event)];
    const std::int64_t size = memory.element.bytes;
    const std::int64_t first = (event.offset - (event.offset < 0 ? size - 1 : 0)) / size;
    if (event.fault != Fault::None) {
        const bool justBefore = first < 0 && first >= -nearOverrun && memory.space != Space::Private;
        const bool near = justBefore || (first >= memory.length && first < memory.length + nearOverrun);
        return {first, 1, near ? first : memory.length};
    }
    const std::int64_t last = (event.offset + program.sites[event.site].type.bytes - 1) / size;
    return {first, last - first + 1, first};
}

std::span<const CellIndex> Draft::cellsOf(EventIndex event) const {
    const auto [first, end] = cellRanges[event];
    return {cellsOfEvents.data() + first, end - first};
}

void Draft::derive(EventIndex event, Derivation& into) const {
    into.origins.clear();
    into.operation.reset();
    into.collective.reset();
    followSources(*this, event, false, into);
}

} // namespace lanescope::diagram
