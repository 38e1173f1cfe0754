#pragma once

#include "core/analysis/check/suspicion.h"

#include <span>

namespace lanescope {

/// The atomics, fences and barriers of a pass, and which atomic saw which. The group that saw an atomic may be checked
/// before the one that made it, so questions wait until the pass ends.
class SyncGraph {
public:
    /// A value in the history of a cell. Whoever finds a later one of the same run has seen this one too: a run is
    /// what the specification calls a release sequence.
    struct Place {
        std::uint32_t position = 0;
        std::uint32_t runEnd = 0;
    };

    struct Atomic {
        /// Some memory, with local memory in each group counting as another, and an offset in it.
        std::pair<std::uint64_t, std::uint32_t> cell;
        std::uint64_t before = 0;
        std::uint64_t after = 0;
        /// Nothing else has its time.
        Stamp stamp;
        FencedSpace space = FencedLocal;
        MemoryOrder order = MemoryOrder::Relaxed;
        /// It found the value that the cell had before any atomic.
        bool mayBeFirst = false;
        /// The first place of the value that it left, and the last of the value that it found.
        Place published;
        Place observed;

        [[nodiscard]] bool changes() const { return before != after; }
        [[nodiscard]] bool maySee(const Atomic& other) const {
            return other.published.runEnd == observed.runEnd && other.published.position <= observed.position;
        }
    };

    /// Stamped with the first time after it.
    struct Fence {
        Stamp stamp;
        std::uint32_t flags = 0;
    };

    explicit SyncGraph(const ProgramMap& program);

    /// Whether atomics are wanted. A program without fences needs some too, to tell where the fences are missing.
    [[nodiscard]] bool followsAtomics() const { return m_narrowestFence || (m_hasSignals && hasRoom()); }
    void addAtomic(const Atomic& atomic);
    void addFence(const Fence& fence) { m_fences.push_back(fence); }
    /// At the first time after a barrier of the whole group, or of one sub-group.
    void addBarrier(std::uint32_t time, std::uint32_t flags, std::optional<std::uint32_t> subGroup);
    void endGroup(const Clock& clock);
    /// Whether a conflict in the group that has just ended is worth asking about.
    [[nodiscard]] bool mayOrder(const Conflict& conflict) const;
    /// Call once, after the last group.
    void finish();

    [[nodiscard]] const Site& siteOf(Stamp stamp) const { return m_program.sites[stamp.siteId()]; }
    /// Whether the program tests or keeps what an atomic found.
    [[nodiscard]] bool isSignal(const Atomic& atomic) const { return m_signals[atomic.stamp.site]; }
    /// Of all that can release or acquire, if anything can.
    [[nodiscard]] std::optional<MemoryScope> narrowestFence() const { return m_narrowestFence; }

    /// Those of the group in which something was done.
    [[nodiscard]] std::span<const Atomic> atomicsAround(Stamp stamp) const;
    /// Those of the work-item that did something, in order.
    [[nodiscard]] std::span<const Fence> fencesAround(Stamp stamp) const;
    /// The atomics that may have seen a value, those that found the earliest values first.
    [[nodiscard]] std::span<const Atomic* const> observersOf(Place place) const;
    /// A number that two work-items share if a scope holds both.
    [[nodiscard]] std::uint64_t domainOf(Stamp stamp, MemoryScope scope) const;

    /// Whether program order, or a barrier with all these flags, leads from one thing to another in the same group.
    [[nodiscard]] bool precedes(Stamp from, Stamp to, std::uint32_t flags) const;
    /// What precedes this point is released with the atomic, by its own order or by the last fence that is fit for it.
    [[nodiscard]] std::optional<Stamp> releaseOf(const Atomic& atomic, FencedSpace space, MemoryScope scope) const;
    /// What follows this point has acquired what the atomic saw.
    [[nodiscard]] std::optional<Stamp> acquireOf(const Atomic& atomic, FencedSpace space, MemoryScope scope) const;

private:
    static constexpr std::size_t mostAtomicsWithoutFences = std::size_t{1} << 18;

    /// The whole group as 0 or a sub-group as one more than its number, and the time.
    using Barrier = std::pair<std::uint32_t, std::uint32_t>;

    struct Group {
        std::uint32_t start = 0;
        std::uint32_t end = 0;
        std::size_t firstAtomic = 0;
        std::size_t endAtomic = 0;
        std::vector<Fence> fences;
        /// For each set of flags, the barriers that have them all.
        std::array<std::vector<Barrier>, 4> barriers;
    };

    [[nodiscard]] bool hasRoom() const { return m_atomics.size() < mostAtomicsWithoutFences; }
    [[nodiscard]] const Group* groupAt(std::uint32_t time) const;
    /// Gives the first position that it has not used.
    std::uint32_t place(std::span<Atomic*> ofOneCell, std::uint32_t firstPosition) const;
    [[nodiscard]] bool isFit(const Fence& fence, const Atomic& atomic, FencedSpace space, MemoryScope scope) const;

    const ProgramMap& m_program;
    std::optional<MemoryScope> m_narrowestFence;
    std::vector<bool> m_signals;
    bool m_hasSignals = false;
    std::uint32_t m_subGroupWidth = 1;

    std::vector<Atomic> m_atomics;
    std::vector<Group> m_groups;
    /// Of the current group.
    std::vector<Fence> m_fences;
    std::array<std::vector<Barrier>, 4> m_barriers;
    /// By the position of the value that they found.
    std::vector<Atomic*> m_byPlace;
};

/// Whether a site releases or acquires for work-items other than those that meet there.
bool isFence(const Site& site);

/// Whether a fence carries accesses to one memory through an atomic in another, or in the same.
constexpr bool carries(MemoryOrder order, std::uint32_t flags, FencedSpace accessed, FencedSpace ofAtomic) {
    return fences(flags, ofAtomic) && (fences(flags, accessed) || order == MemoryOrder::Sequential);
}

} // namespace lanescope
