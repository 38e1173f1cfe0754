#include "core/analysis/check/race/happens_before.h"

#include <algorithm>
#include <map>

namespace lanescope {
namespace {

/// How many atomics a search may pass on through at first. It grows, so that the direction with an answer wins.
constexpr std::size_t firstSearchBudget = 4;

/// Spreads outwards from one access until it reaches another.
class OrderSearch {
public:
    enum class Answer : std::uint8_t { Yes, No, OutOfBudget };

    OrderSearch(const SyncGraph& graph, FencedSpace space, std::size_t budget)
        : m_graph(graph), m_space(space), m_budget(budget) {
        for (const MemoryScope scope : {MemoryScope::Device, MemoryScope::WorkGroup, MemoryScope::SubGroup}) {
            if (scope >= graph.narrowestFence()) {
                m_scopes.push_back(scope);
            }
        }
    }

    Answer run(Stamp from, Stamp to) && {
        m_frontier = {from};
        // NOLINTNEXTLINE(modernize-loop-convert): the frontier grows
        for (std::size_t next = 0; next < m_frontier.size(); ++next) {
            const std::vector<Channel> improved = publishAfter(m_frontier[next]);
            if (!improved.empty() && reaches(to)) {
                return Answer::Yes;
            }
            if (!std::ranges::all_of(improved, [&](const Channel& channel) { return follow(channel); })) {
                return Answer::OutOfBudget;
            }
        }
        return Answer::No;
    }

private:
    using Atomic = SyncGraph::Atomic;

    /// A run of one cell's values, as the work-items within one scope see it.
    struct Channel {
        std::uint32_t runEnd = 0;
        MemoryScope scope = MemoryScope::Device;
        std::uint64_t domain = 0;

        auto operator<=>(const Channel&) const = default;
    };

    struct Progress {
        /// The earliest position that comes after the start, and how many of its last observers have been followed.
        std::uint32_t reached = 0;
        std::size_t followed = 0;
    };

    [[nodiscard]] std::optional<Channel> channelOf(const Atomic& atomic, SyncGraph::Place place,
                                                   MemoryScope scope) const {
        if (m_graph.siteOf(atomic.stamp).memoryScope < scope) {
            return std::nullopt;
        }
        return Channel{place.runEnd, scope, m_graph.domainOf(atomic.stamp, scope)};
    }

    /// Gives the channels that now carry the order from an earlier position.
    std::vector<Channel> publishAfter(Stamp point) {
        std::vector<Channel> improved;
        for (const Atomic& atomic : m_graph.atomicsAround(point)) {
            // An atomic that is released counts as released itself, so that the last group may reset a counter.
            const bool isItself = point.time == atomic.stamp.time;
            if (!atomic.changes() || !(isItself || m_graph.precedes(point, atomic.stamp, flagOf(m_space)))) {
                continue;
            }
            for (const MemoryScope scope : m_scopes) {
                const auto channel = channelOf(atomic, atomic.published, scope);
                const auto release = m_graph.releaseOf(atomic, m_space, scope);
                if (!channel || !release || !(isItself || m_graph.precedes(point, *release, flagOf(m_space)))) {
                    continue;
                }
                const auto [entry, isNew] = m_progress.try_emplace(*channel);
                if (isNew || atomic.published.position < entry->second.reached) {
                    entry->second.reached = atomic.published.position;
                    improved.push_back(*channel);
                }
            }
        }
        return improved;
    }

    /// Where the atomic's work-item acquires the order, if it saw a value that carries it.
    [[nodiscard]] std::optional<Stamp> acquiredThrough(const Atomic& atomic, MemoryScope scope) const {
        const auto channel = channelOf(atomic, atomic.observed, scope);
        const auto entry = channel ? m_progress.find(*channel) : m_progress.end();
        if (entry == m_progress.end() || entry->second.reached > atomic.observed.position) {
            return std::nullopt;
        }
        return m_graph.acquireOf(atomic, m_space, scope);
    }

    [[nodiscard]] bool reaches(Stamp target) const {
        return std::ranges::any_of(m_graph.atomicsAround(target), [&](const Atomic& atomic) {
            return std::ranges::any_of(m_scopes, [&](MemoryScope scope) {
                const auto acquire = acquiredThrough(atomic, scope);
                return acquire && m_graph.precedes(*acquire, target, flagOf(m_space));
            });
        });
    }

    /// Gives false if the budget ran out.
    bool follow(const Channel& channel) {
        Progress& progress = m_progress[channel];
        const auto observers = m_graph.observersOf({progress.reached, channel.runEnd});
        for (; progress.followed < observers.size(); ++progress.followed) {
            if (m_budget-- == 0) {
                return false;
            }
            if (const auto acquire =
                    acquiredThrough(*observers[observers.size() - 1 - progress.followed], channel.scope)) {
                m_frontier.push_back(*acquire);
            }
        }
        return true;
    }

    const SyncGraph& m_graph;
    FencedSpace m_space;
    std::size_t m_budget;
    std::vector<MemoryScope> m_scopes;
    std::vector<Stamp> m_frontier;
    std::map<Channel, Progress> m_progress;
};

} // namespace

bool happensInOrder(const SyncGraph& graph, const Conflict& conflict, bool thorough) {
    using Answer = OrderSearch::Answer;
    if (!graph.narrowestFence()) {
        return false;
    }
    for (std::size_t budget = firstSearchBudget;; budget *= 4) {
        const Answer forwards = OrderSearch(graph, conflict.space, budget).run(conflict.earlier, conflict.later);
        if (forwards == Answer::Yes) {
            return true;
        }
        const Answer backwards = OrderSearch(graph, conflict.space, budget).run(conflict.later, conflict.earlier);
        if (backwards == Answer::Yes) {
            return true;
        }
        if (!thorough || (forwards == Answer::No && backwards == Answer::No)) {
            return false;
        }
    }
}

} // namespace lanescope
