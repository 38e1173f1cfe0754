#include "core/analysis/check/race/sync_graph.h"

#include "core/analysis/check/race/suppliers.h"
#include "core/recording/access.h"
#include "core/recording/atomic_chain.h"

#include <algorithm>
#include <unordered_map>

namespace lanescope {
namespace {

/// The atomics of one cell, as events that number them, in an order that their values allow.
std::vector<CellAccess> chainOf(std::span<SyncGraph::Atomic*> atomics) {
    std::vector<CellAccess> chain;
    std::optional<std::uint64_t> start;
    for (const SyncGraph::Atomic* atomic : atomics) {
        chain.push_back({EventIndex(chain.size()), atomic->before, atomic->after});
        if (!start && atomic->mayBeFirst) {
            start = atomic->before;
        }
    }
    chainAtomics(chain, std::nullopt);
    // Values that come full circle do not tell where the circle began.
    if (start && chain.front().found == chain.back().left) {
        chainAtomics(chain, start);
    }
    return chain;
}

Stamp atTime(Stamp stamp, std::uint32_t time) {
    stamp.time = time;
    return stamp;
}

} // namespace

bool isFence(const Site& site) {
    const MemoryScope met = site.scope == Scope::SubGroup ? MemoryScope::SubGroup : MemoryScope::WorkGroup;
    return site.kind == SiteKind::Barrier ? site.memoryScope > met : site.order != MemoryOrder::Relaxed;
}

SyncGraph::SyncGraph(const ProgramMap& program) : m_program(program) {
    std::vector<SiteId> users;
    for (SiteId id; id < program.sites.endKey(); ++id) {
        const Site& site = program.sites[id];
        if (site.kind == SiteKind::Condition || site.kind == SiteKind::Store) {
            users.push_back(id);
        }
        if (isFence(site)) {
            m_narrowestFence = std::min(site.memoryScope, m_narrowestFence.value_or(MemoryScope::Device));
        }
    }
    const std::set<Source> used = suppliersOf(program, {users.begin(), users.end()});
    for (SiteId id; id < program.sites.endKey(); ++id) {
        m_signals.push_back(program.sites[id].kind == SiteKind::Atomic && used.contains(id));
        m_hasSignals |= m_signals.back();
    }
}

void SyncGraph::addAtomic(const Atomic& atomic) {
    const std::size_t firstOfGroup = m_groups.empty() ? 0 : m_groups.back().endAtomic;
    if (m_atomics.size() > firstOfGroup && !atomic.changes()) {
        const Atomic& last = m_atomics.back();
        // A work-item that spins learns nothing new.
        if (!last.changes() && last.cell == atomic.cell && last.before == atomic.before &&
            last.stamp.who == atomic.stamp.who && last.stamp.site == atomic.stamp.site && last.order == atomic.order) {
            return;
        }
    }
    m_atomics.push_back(atomic);
}

void SyncGraph::addBarrier(std::uint32_t time, std::uint32_t flags, std::optional<std::uint32_t> subGroup) {
    for (std::uint32_t wanted = 0; wanted < m_barriers.size(); ++wanted) {
        if ((flags & wanted) == wanted) {
            m_barriers[wanted].emplace_back(subGroup ? *subGroup + 1 : 0, time);
        }
    }
}

void SyncGraph::endGroup(const Clock& clock) {
    m_subGroupWidth = clock.subGroupWidth();
    const std::size_t firstAtomic = m_groups.empty() ? 0 : m_groups.back().endAtomic;
    const auto isOrdered = [](const Atomic& atomic) { return atomic.order != MemoryOrder::Relaxed; };
    const auto own = std::span(m_atomics).subspan(firstAtomic);
    if (!own.empty() && (hasRoom() || !m_fences.empty() || std::ranges::any_of(own, isOrdered))) {
        std::ranges::stable_sort(m_fences, {}, [](const Fence& fence) { return fence.stamp.item(); });
        std::ranges::for_each(m_barriers, std::ranges::sort);
        m_groups.push_back({clock.groupStart(), clock.now(), firstAtomic, m_atomics.size(), m_fences, m_barriers});
    } else {
        m_hasSignals &= own.empty();
        m_atomics.resize(firstAtomic);
    }
    m_fences.clear();
    std::ranges::for_each(m_barriers, [](std::vector<Barrier>& barriers) { barriers.clear(); });
}

bool SyncGraph::mayOrder(const Conflict& conflict) const {
    // A copy in flight has a time that belongs to no group.
    return groupAt(conflict.later.time) != nullptr && groupAt(conflict.earlier.time) != nullptr;
}

void SyncGraph::finish() {
    for (Atomic& atomic : m_atomics) {
        m_byPlace.push_back(&atomic);
    }
    std::ranges::stable_sort(m_byPlace, {}, &Atomic::cell);
    std::uint32_t position = 0;
    for (auto first = m_byPlace.begin(); first != m_byPlace.end();) {
        const auto end =
            std::find_if(first, m_byPlace.end(), [&](const Atomic* atomic) { return atomic->cell != (*first)->cell; });
        position = place({first, end}, position);
        std::sort(first, end, [](const Atomic* left, const Atomic* right) {
            return left->observed.position < right->observed.position;
        });
        first = end;
    }
}

std::uint32_t SyncGraph::place(std::span<Atomic*> ofOneCell, std::uint32_t firstPosition) const {
    std::unordered_map<std::uint64_t, std::uint32_t> firstLeft;
    std::unordered_map<std::uint64_t, std::uint32_t> lastFound;
    std::vector<std::uint32_t> runEnds;
    const Atomic* lastChange = nullptr;
    bool valuesRecur = false;
    std::uint32_t position = firstPosition;
    for (const CellAccess& link : chainOf(ofOneCell)) {
        const Atomic& atomic = *ofOneCell[link.event.value];
        lastFound[atomic.before] = position;
        firstLeft.try_emplace(atomic.after, position + 1);
        if (atomic.changes()) {
            valuesRecur |= lastFound.contains(atomic.after);
            // Another work-item's atomic_store passes nothing on, unlike an atomic that reads.
            if (lastChange != nullptr && siteOf(atomic.stamp).atomic == AtomicOperation::Store &&
                domainOf(lastChange->stamp, MemoryScope::WorkItem) != domainOf(atomic.stamp, MemoryScope::WorkItem)) {
                runEnds.push_back(position);
            }
            lastChange = &atomic;
        }
        ++position;
    }
    if (valuesRecur) {
        runEnds.clear();
    }
    runEnds.push_back(position);

    const auto placeAt = [&](std::uint32_t at) { return Place{at, *std::ranges::lower_bound(runEnds, at)}; };
    for (Atomic* atomic : ofOneCell) {
        atomic->published = placeAt(firstLeft[atomic->after]);
        atomic->observed = placeAt(lastFound[atomic->before]);
    }
    return position + 1;
}

const SyncGraph::Group* SyncGraph::groupAt(std::uint32_t time) const {
    const auto group = std::ranges::lower_bound(m_groups, time, {}, &Group::end);
    return group != m_groups.end() && group->start <= time ? &*group : nullptr;
}

std::span<const SyncGraph::Atomic> SyncGraph::atomicsAround(Stamp stamp) const {
    const Group& group = *groupAt(stamp.time);
    return std::span(m_atomics).subspan(group.firstAtomic, group.endAtomic - group.firstAtomic);
}

std::span<const SyncGraph::Fence> SyncGraph::fencesAround(Stamp stamp) const {
    const std::vector<Fence>& all = groupAt(stamp.time)->fences;
    const auto first =
        std::ranges::partition_point(all, [&](const Fence& one) { return one.stamp.item() < stamp.item(); });
    return {first,
            std::partition_point(first, all.end(), [&](const Fence& one) { return one.stamp.item() == stamp.item(); })};
}

std::span<const SyncGraph::Atomic* const> SyncGraph::observersOf(Place place) const {
    const auto positionOf = [](const Atomic* atomic) { return atomic->observed.position; };
    return {std::ranges::lower_bound(m_byPlace, place.position, {}, positionOf),
            std::ranges::upper_bound(m_byPlace, place.runEnd, {}, positionOf)};
}

std::uint64_t SyncGraph::domainOf(Stamp stamp, MemoryScope scope) const {
    if (scope == MemoryScope::Device) {
        return 0;
    }
    const std::uint32_t within = scope == MemoryScope::WorkGroup
                                     ? 0
                                     : stamp.item().value / (scope == MemoryScope::SubGroup ? m_subGroupWidth : 1);
    return (std::uint64_t{groupAt(stamp.time)->start} << 32) + within;
}

bool SyncGraph::precedes(Stamp from, Stamp to, std::uint32_t flags) const {
    if (from.time >= to.time || from.item() == to.item()) {
        return from.time < to.time;
    }
    const std::vector<Barrier>& barriers = groupAt(from.time)->barriers.at(flags);
    const auto passes = [&](std::uint32_t who) {
        const auto next = std::ranges::upper_bound(barriers, Barrier{who, from.time});
        return next != barriers.end() && *next <= Barrier{who, to.time};
    };
    const std::uint32_t subGroup = from.item().value / m_subGroupWidth;
    return passes(0) || (subGroup == to.item().value / m_subGroupWidth && passes(subGroup + 1));
}

bool SyncGraph::isFit(const Fence& fence, const Atomic& atomic, FencedSpace space, MemoryScope scope) const {
    const Site& site = siteOf(fence.stamp);
    return site.memoryScope >= scope && carries(site.order, fence.flags, space, atomic.space);
}

std::optional<Stamp> SyncGraph::releaseOf(const Atomic& atomic, FencedSpace space, MemoryScope scope) const {
    if (releases(atomic.order) && carries(atomic.order, flagOf(atomic.space), space, atomic.space)) {
        return atTime(atomic.stamp, atomic.stamp.time + 1);
    }
    const std::span<const Fence> own = fencesAround(atomic.stamp);
    auto fence =
        std::ranges::partition_point(own, [&](const Fence& one) { return one.stamp.time < atomic.stamp.time; });
    while (fence != own.begin()) {
        --fence;
        if (releases(siteOf(fence->stamp).order) && isFit(*fence, atomic, space, scope)) {
            return fence->stamp;
        }
    }
    return std::nullopt;
}

std::optional<Stamp> SyncGraph::acquireOf(const Atomic& atomic, FencedSpace space, MemoryScope scope) const {
    if (!readsMemory(siteOf(atomic.stamp))) {
        return std::nullopt;
    }
    if (acquires(atomic.order) && carries(atomic.order, flagOf(atomic.space), space, atomic.space)) {
        return atTime(atomic.stamp, atomic.stamp.time - 1);
    }
    const std::span<const Fence> own = fencesAround(atomic.stamp);
    auto fence =
        std::ranges::partition_point(own, [&](const Fence& one) { return one.stamp.time < atomic.stamp.time; });
    for (; fence != own.end(); ++fence) {
        if (acquires(siteOf(fence->stamp).order) && isFit(*fence, atomic, space, scope)) {
            return atTime(fence->stamp, fence->stamp.time - 1);
        }
    }
    return std::nullopt;
}

} // namespace lanescope
