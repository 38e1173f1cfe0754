#pragma once

#include "core/analysis/check/suspicion.h"

#include <span>

namespace lanescope {

/// The order that fences and atomics make: a write, a fence and an atomic on one side, then an atomic that saw it,
/// a fence and a read on the other. Barriers carry that order to the rest of a group, and groups pass it on.
/// The group that saw an atomic may be checked before the one that made it, so questions wait until the pass ends.
class SyncGraph {
public:
    struct Atomic {
        /// Some memory, with local memory in each group counting as another, and an offset in it.
        std::pair<std::uint64_t, std::uint32_t> cell;
        std::uint64_t before = 0;
        std::uint64_t after = 0;
        Stamp stamp;
        /// It found the value that the cell had before any atomic.
        bool mayBeFirst = false;
    };

    void addAtomic(const Atomic& atomic);
    /// At the first time after the fence or barrier.
    void addFence(Stamp stamp, std::uint32_t flags);
    void addBarrier(std::uint32_t time, std::uint32_t flags);
    /// Forgets the group unless it had both atomics and fences.
    void endGroup(std::uint32_t groupStart, std::uint32_t groupEnd);
    /// Whether a conflict in the group that has just ended is worth asking about.
    [[nodiscard]] bool mayOrder(const Conflict& conflict) const;

    /// Call once, after the last group.
    void finish();
    /// Whether either access comes before the other. Unless `thorough`, it follows only short chains.
    [[nodiscard]] bool orders(const Conflict& conflict, bool thorough) const;

private:
    /// In the order of one cell's atomics, the first place where an atomic's new value stands and the last place
    /// where the value it found does. Values that recur leave the true order open, and then any order counts.
    struct Place {
        std::uint32_t cell = 0;
        std::uint32_t published = 0;
        std::uint32_t observed = 0;
    };

    struct Group {
        std::uint32_t start = 0;
        std::uint32_t end = 0;
        std::size_t firstAtomic = 0;
        std::size_t endAtomic = 0;
    };

    enum class Answer : std::uint8_t { Yes, No, OutOfBudget };

    void placeAtomics(std::span<std::uint32_t> atomics);
    [[nodiscard]] const Group* groupAt(std::uint32_t time) const;
    /// Whether a fence stands between two things done in one group, and a barrier too if two work-items did them.
    [[nodiscard]] bool fencedBetween(Stamp from, Stamp to, FencedSpace space) const;
    [[nodiscard]] Answer leadsTo(Stamp from, Stamp to, FencedSpace space, std::size_t budget) const;

    std::vector<Atomic> m_atomics;
    /// The work-item in the upper half and the time in the lower.
    std::array<std::vector<std::uint64_t>, 2> m_fences;
    std::vector<std::uint32_t> m_barriers;
    std::array<std::vector<std::uint32_t>, 2> m_fencingBarriers;
    std::vector<Group> m_groups;
    bool m_groupHasFence = false;

    std::vector<Place> m_places;
    /// The atomics by cell, then by Place::observed, and where each cell's atomics begin.
    std::vector<std::uint32_t> m_byCell;
    std::vector<std::size_t> m_cellStarts;
};

} // namespace lanescope
