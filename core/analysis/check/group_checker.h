#pragma once

#include "core/analysis/check/access_checker.h"

namespace lanescope {

/// Replays a group's logs: each work-item in turn runs until it must wait for others, at a barrier, a collective or
/// an asynchronous copy. If they never all wait at the same one, they have diverged.
class GroupChecker {
public:
    GroupChecker(PassState& state, AccessChecker& accesses, const LogLayout& layout, const LogSlice& slice);

    /// Leaves in the state's suspicions what does not merely follow from a divergence or a runaway loop.
    /// Gives false if there was either.
    bool check(GroupIndex group);

private:
    /// Where work-items wait, as the header of that event. These two are the headers of no such event.
    static constexpr std::uint32_t running = logformat::linkSite;
    static constexpr std::uint32_t ended = logformat::endSite;

    /// How many work-items ahead logs are fetched, and about how much of each a turn reads.
    static constexpr std::uint32_t lookAhead = 16;
    static constexpr std::uint32_t wordsPerTurn = 8;

    /// Gives whether all now wait at the same place.
    bool runAll();
    std::uint32_t run(std::uint32_t item);
    void reportRareEvent(RawEvent event, SiteKind kind, Stamp stamp);
    void reportFaultyAccess(RawEvent event, Witness witness);

    [[nodiscard]] const Site& siteOf(std::uint32_t header) const;
    /// Those that wait there go on.
    void meetAsGroup(logformat::Header header);
    /// The work-items from `first` to `end` pass the barrier that they wait at.
    void passBarrier(logformat::Header header, std::uint32_t first, std::uint32_t end);
    /// Reports work-items that wait at one barrier with different flags, and gives each the flags of all.
    bool reconcileFlags();
    void meetAtCopy(const Site& site);
    bool meetAsSubGroups();
    /// The first shuffle that any of these work-items wait at, or else `ended`.
    [[nodiscard]] std::uint32_t earliestShuffle(std::span<const std::uint32_t> waiting) const;
    /// Those work-items from `first` to `end` that wait at this Collective pass their values.
    void exchange(std::uint32_t header, std::uint32_t first, std::uint32_t end, std::uint32_t lanes = ~0U);

    // cuda_meetings.cpp
    /// Lets the lanes of each mask go on that have all come, but for those that have ended.
    bool meetAsLanes();
    bool meetInWarp(std::uint32_t first, std::uint32_t end);
    void exchangeAtEachCall(std::uint32_t header, std::uint32_t first, std::uint32_t end, std::uint32_t mask);
    /// Lanes in different arms of a branch log different sites for one meeting point.
    [[nodiscard]] bool waitsWith(std::uint32_t item, std::uint32_t header) const;
    /// A thread that has left with `return` is not waited for.
    bool meetWithoutReturned();
    /// The mask of the event that a work-item waits at.
    [[nodiscard]] std::uint32_t maskOf(std::uint32_t item) const { return m_slice.words[m_positions[item] - 1]; }
    void reportMask(std::uint32_t item, std::uint32_t first, std::uint32_t end);

    void releaseDiverged();
    void reportDivergence(std::uint32_t item, std::uint32_t first, std::uint32_t end);
    /// The Jump that took work-items from `first` to `end` past a meeting point, and that none of those there made.
    [[nodiscard]] std::optional<SiteId> jumpPast(std::uint32_t header, std::uint32_t first, std::uint32_t end) const;

    /// The event that a work-item waits at, and how often it had passed that site before.
    [[nodiscard]] Witness waiterAt(std::uint32_t item) const;
    /// Completes the group's first conflict of each pair of sites, unless that pair has its example already.
    void prepareExamples();

    PassState& m_state;
    AccessChecker& m_accesses;
    const LogLayout& m_layout;
    const LogSlice& m_slice;
    std::uint32_t m_subGroupWidth;

    GroupIndex m_group;
    std::vector<std::uint32_t> m_positions;
    std::vector<std::uint32_t> m_waitingAt;
    std::uint32_t m_lastSerial = 0;
    /// The latest BadIndex or FieldOverrun.
    RawEvent m_badIndex;
    std::vector<std::optional<std::uint32_t>> m_askedLanes;
    /// How many suspicions were raised before the last place where the whole group met.
    std::size_t m_soundConflicts = 0;
    std::size_t m_soundUnsetReads = 0;
    std::optional<SiteId> m_firstDivergence;
    bool m_stopped = false;
    /// The Jumps since the whole group last met, each with its work-item.
    std::vector<std::pair<std::uint32_t, logformat::Header>> m_jumps;
    /// For each work-item, whether the last that it did was to return past a meeting point.
    std::vector<bool> m_returned;
    /// The bits of the events that have not been waited for. They recur once there have been more copies than bits.
    std::uint32_t m_openEvents = 0;
    std::uint32_t m_copies = 0;
    std::map<std::uint64_t, Sequence> m_sequences;
};

} // namespace lanescope
