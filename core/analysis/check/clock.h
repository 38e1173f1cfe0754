#pragma once

#include "core/program/log_format.h"
#include "core/program/warp_intrinsics.h"

#include <limits>

namespace lanescope {

/// Who made an access, where and when. Times rise through a pass, group after group, so a time names its group.
struct Stamp {
    /// Zero for no access.
    std::uint32_t time = 0;
    /// The work-item, and the two marks below.
    std::uint16_t who = 0;
    std::uint16_t site = 0;

    /// An asynchronous copy made it on the work-item's behalf.
    static constexpr std::uint16_t byCopy = 1U << 14;
    /// It read a cell that had no value. That is a fault of its own unless a racing write turns up.
    static constexpr std::uint16_t sawUnset = 1U << 15;
    /// The time of a copy that has not been waited for: no barrier comes after it.
    static constexpr std::uint32_t inFlight = std::numeric_limits<std::uint32_t>::max();

    [[nodiscard]] ItemIndex item() const { return ItemIndex(who % byCopy); }
    [[nodiscard]] SiteId siteId() const { return SiteId(site); }
};

/// The memories that fence flags tell apart.
enum FencedSpace : std::uint8_t { FencedLocal, FencedGlobal };

constexpr std::uint32_t flagOf(FencedSpace space) {
    return space == FencedLocal ? logformat::localFence : logformat::globalFence;
}

constexpr bool fences(std::uint32_t flags, FencedSpace space) {
    return (flags & flagOf(space)) != 0;
}

/// The time in a pass, and what barriers have ordered so far in the current group.
class Clock {
public:
    void beginGroup(GroupIndex group, std::uint32_t groupSize, std::uint32_t subGroupWidth);
    void passBarrier(SiteId site, std::uint32_t flags);
    void passSubGroupBarrier(std::uint32_t subGroup, std::uint32_t flags);
    /// For one that only the `lanes` of a warp pass, a bit each.
    void passLaneBarrier(std::uint32_t subGroup, std::uint32_t lanes);
    /// Tells what a work-item does before a fence or an atomic from what it does after. Gives the new time.
    std::uint32_t tick();

    [[nodiscard]] std::uint32_t now() const { return m_now; }
    /// A time that comes before all that the current group's work-items do.
    [[nodiscard]] std::uint32_t groupStart() const { return m_groupStart; }
    /// When work-items last waited for each other.
    [[nodiscard]] std::uint32_t roundStart() const { return m_roundStart; }

    [[nodiscard]] std::uint32_t subGroupWidth() const { return m_subGroupWidth; }
    /// The narrowest that holds an earlier access's work-item and another one of the current group.
    [[nodiscard]] MemoryScope scopeAround(Stamp earlier, Stamp later) const;

    /// Whether the work-group barriers leave an earlier access unordered with what `who` does now.
    /// The local memory of earlier groups is gone, but their global accesses race with everything.
    [[nodiscard]] bool mayRace(Stamp earlier, std::uint16_t who, FencedSpace space) const {
        return (earlier.time >= m_fencedAt[space] && earlier.who != who) || earlier.time - 1 < m_otherGroups[space];
    }
    /// The same, minding marks and sub-group barriers too.
    [[nodiscard]] bool races(Stamp earlier, Stamp later, FencedSpace space) const;

    /// For an access of the current group. Any work-group barrier counts, whatever its flags.
    [[nodiscard]] bool passedBarrierSince(Stamp earlier) const { return earlier.time < m_barrierAt; }
    /// How many work-group barriers a time's group had passed by then.
    [[nodiscard]] std::size_t barriersBefore(std::uint32_t time) const;
    /// For a time in the current group, the last of them.
    [[nodiscard]] std::optional<SiteId> barrierBefore(std::uint32_t time) const;
    [[nodiscard]] std::size_t subGroupBarriersBefore(Stamp stamp) const;
    /// A barrier that would order another group's access and the present, if barriers spanned groups.
    [[nodiscard]] std::optional<SiteId> barrierAcrossGroups(Stamp earlier) const;
    [[nodiscard]] GroupIndex groupAt(std::uint32_t time) const { return entryAt(time).group; }

private:
    struct GroupEntry {
        std::uint32_t start = 0;
        GroupIndex group;
    };

    [[nodiscard]] const GroupEntry& entryAt(std::uint32_t time) const;

    std::uint32_t m_now = 0;
    std::uint32_t m_groupStart = 0;
    std::uint32_t m_roundStart = 0;
    std::array<std::uint32_t, 2> m_fencedAt{};
    /// How many times belong to earlier groups that share the space.
    std::array<std::uint32_t, 2> m_otherGroups{};

    std::uint32_t m_subGroupWidth = 1;
    std::vector<std::array<std::uint32_t, 2>> m_subGroupFencedAt;
    /// For each work-item and each lane of its warp, when barriers of some lanes last ordered the two. Often empty.
    std::vector<std::array<std::uint32_t, nvidiaWarpWidth>> m_laneFencedAt;
    std::uint32_t m_barrierAt = 0;
    std::size_t m_barriersPassed = 0;
    /// The barriers in the order that groups pass them. Past the current group's, those of earlier groups remain.
    std::vector<SiteId> m_barriers;
    /// The times just after all the work-group barriers of the pass, and after those of each current sub-group.
    std::vector<std::uint32_t> m_barrierTimes;
    std::vector<std::vector<std::uint32_t>> m_subGroupBarrierTimes;
    std::vector<GroupEntry> m_groups;
};

} // namespace lanescope
