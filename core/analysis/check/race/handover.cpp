#include "core/analysis/check/race/handover.h"

#include "core/analysis/check/race/sync_graph.h"

#include <algorithm>
#include <map>

namespace lanescope {
namespace {

/// One end of a handover: an access, and the atomics that could serve it.
class HandoverEnd {
public:
    using Atomic = SyncGraph::Atomic;

    struct Candidate {
        const Atomic* atomic = nullptr;
        Handover::Side side;
        /// How much is missing, and then how far the atomic is from the access.
        std::pair<int, std::uint32_t> cost;
    };

    HandoverEnd(const SyncGraph& graph, const Conflict& conflict, Stamp access, bool sends)
        : m_graph(graph), m_space(conflict.space), m_access(access), m_sends(sends) {
        const auto holdsBoth = [&](MemoryScope scope) {
            return graph.domainOf(conflict.earlier, scope) == graph.domainOf(conflict.later, scope);
        };
        m_scope = holdsBoth(MemoryScope::SubGroup)    ? MemoryScope::SubGroup
                  : holdsBoth(MemoryScope::WorkGroup) ? MemoryScope::WorkGroup
                                                      : MemoryScope::Device;
    }

    /// The best first.
    [[nodiscard]] std::vector<Candidate> candidates() const {
        std::vector<Candidate> found;
        for (const Atomic& atomic : m_graph.atomicsAround(m_access)) {
            if ((m_sends ? atomic.changes() : m_graph.isSignal(atomic)) && liesBeyond(atomic.stamp)) {
                const Handover::Side side = judge(atomic);
                const auto [first, last] = std::minmax(m_access.time, atomic.stamp.time);
                const int missing = (side.flaw != Handover::Flaw::None ? 1 : 0) + (side.needsBarrier ? 1 : 0);
                found.push_back({&atomic, side, {missing, last - first}});
            }
        }
        std::ranges::stable_sort(found, {}, &Candidate::cost);
        return found;
    }

private:
    /// Away from the access: forwards for the sender, and backwards for the receiver.
    [[nodiscard]] bool leadsOut(Stamp inner, Stamp outer, std::uint32_t flags) const {
        return m_sends ? m_graph.precedes(inner, outer, flags) : m_graph.precedes(outer, inner, flags);
    }

    /// One work-item often speaks for its group to other groups, and the barrier for that may be what is missing.
    [[nodiscard]] bool liesBeyond(Stamp point) const {
        const bool speaksForGroup = m_scope == MemoryScope::Device && point.item() != m_access.item();
        return speaksForGroup ? !leadsOut(point, m_access, 0) : leadsOut(m_access, point, 0);
    }

    [[nodiscard]] Handover::Side judge(const Atomic& atomic) const {
        using Flaw = Handover::Flaw;
        Handover::Side side{.atomic = atomic.stamp.siteId()};
        const auto point =
            m_sends ? m_graph.releaseOf(atomic, m_space, m_scope) : m_graph.acquireOf(atomic, m_space, m_scope);
        if (point && leadsOut(m_access, *point, flagOf(m_space))) {
            return side;
        }
        side.needsBarrier = !leadsOut(m_access, atomic.stamp, flagOf(m_space));
        side.flaw = side.needsBarrier ? Flaw::NoBarrier : Flaw::NoFence;
        for (const SyncGraph::Fence& fence : m_graph.fencesAround(atomic.stamp)) {
            // A fence has the time of what follows it.
            Stamp at = fence.stamp;
            at.time -= m_sends ? 0 : 1;
            const Flaw flaw = flawOf(fence, atomic);
            if (flaw != Flaw::None && liesBeyond(at) && leadsOut(at, atomic.stamp, 0)) {
                side.flaw = flaw;
                side.fence = fence.stamp.siteId();
            }
        }
        return side;
    }

    [[nodiscard]] Handover::Flaw flawOf(const SyncGraph::Fence& fence, const Atomic& atomic) const {
        using Flaw = Handover::Flaw;
        const Site& site = m_graph.siteOf(fence.stamp);
        if (site.memoryScope < m_scope) {
            return Flaw::NarrowScope;
        }
        if (m_sends ? !releases(site.order) : !acquires(site.order)) {
            return Flaw::WrongOrder;
        }
        return carries(site.order, fence.flags, m_space, atomic.space) ? Flaw::None : Flaw::WrongMemory;
    }

    const SyncGraph& m_graph;
    FencedSpace m_space;
    Stamp m_access;
    bool m_sends;
    MemoryScope m_scope = MemoryScope::Device;
};

} // namespace

std::optional<Handover> findHandover(const SyncGraph& graph, const Conflict& conflict) {
    std::optional<Handover> best;
    int leastMissing = 0;
    for (const auto& [from, to] :
         {std::pair(conflict.earlier, conflict.later), std::pair(conflict.later, conflict.earlier)}) {
        std::map<std::uint32_t, std::vector<HandoverEnd::Candidate>> receiversByRun;
        for (const auto& receiver : HandoverEnd(graph, conflict, to, false).candidates()) {
            receiversByRun[receiver.atomic->observed.runEnd].push_back(receiver);
        }
        for (const auto& sender : HandoverEnd(graph, conflict, from, true).candidates()) {
            const auto& receivers = receiversByRun[sender.atomic->published.runEnd];
            const auto receiver =
                std::ranges::find_if(receivers, [&](const auto& one) { return one.atomic->maySee(*sender.atomic); });
            if (receiver != receivers.end() && (!best || sender.cost.first + receiver->cost.first < leastMissing)) {
                best = Handover{sender.side, receiver->side, sender.atomic->space};
                leastMissing = sender.cost.first + receiver->cost.first;
            }
        }
    }
    return best;
}

std::optional<Handover> joinHandovers(const std::optional<Handover>& sofar, std::optional<Handover> next) {
    if (!sofar || !next) {
        return next;
    }
    for (const auto side : {&Handover::sender, &Handover::receiver}) {
        const Handover::Side& known = *sofar.*side;
        Handover::Side& joined = *next.*side;
        const bool needsBarrier = known.needsBarrier || joined.needsBarrier;
        joined = known.flaw != Handover::Flaw::None ? known : joined;
        joined.needsBarrier = needsBarrier;
    }
    return next;
}

} // namespace lanescope
