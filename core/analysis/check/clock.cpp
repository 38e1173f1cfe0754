#include "core/analysis/check/clock.h"

#include <algorithm>
#include <span>

namespace lanescope {

void Clock::beginGroup(GroupIndex group, std::uint32_t groupSize, std::uint32_t subGroupWidth) {
    m_otherGroups[FencedGlobal] = m_now;
    m_groupStart = tick();
    m_roundStart = tick();
    m_fencedAt.fill(m_now);
    m_barrierAt = 0;
    m_barriersPassed = 0;
    m_subGroupWidth = subGroupWidth;
    m_subGroupFencedAt.assign((groupSize + subGroupWidth - 1) / subGroupWidth, {});
    m_subGroupBarrierTimes.assign(m_subGroupFencedAt.size(), {});
    m_laneFencedAt.clear();
    m_groups.push_back({m_groupStart, group});
}

void Clock::passBarrier(SiteId site, std::uint32_t flags) {
    m_barrierAt = m_roundStart = tick();
    for (const FencedSpace space : {FencedLocal, FencedGlobal}) {
        if (fences(flags, space)) {
            m_fencedAt[space] = m_now;
        }
    }
    m_barriers.resize(std::max(m_barriers.size(), m_barriersPassed + 1));
    m_barriers[m_barriersPassed++] = site;
    m_barrierTimes.push_back(m_now);
}

void Clock::passSubGroupBarrier(std::uint32_t subGroup, std::uint32_t flags) {
    m_roundStart = tick();
    m_subGroupBarrierTimes[subGroup].push_back(m_now);
    for (const FencedSpace space : {FencedLocal, FencedGlobal}) {
        if (fences(flags, space)) {
            m_subGroupFencedAt[subGroup][space] = m_now;
        }
    }
}

void Clock::passLaneBarrier(std::uint32_t subGroup, std::uint32_t lanes) {
    passSubGroupBarrier(subGroup, 0);
    m_laneFencedAt.resize(m_subGroupFencedAt.size() * nvidiaWarpWidth);
    const auto warp = std::span(m_laneFencedAt).subspan(std::size_t{subGroup} * nvidiaWarpWidth, nvidiaWarpWidth);
    // Each also learns what the others have been ordered after.
    std::array<std::uint32_t, nvidiaWarpWidth> joined{};
    for (std::uint32_t lane = 0; lane < nvidiaWarpWidth; ++lane) {
        if ((lanes >> lane & 1) != 0) {
            std::ranges::transform(joined, warp[lane], joined.begin(), std::ranges::max);
            joined[lane] = m_now;
        }
    }
    for (std::uint32_t lane = 0; lane < nvidiaWarpWidth; ++lane) {
        warp[lane] = (lanes >> lane & 1) != 0 ? joined : warp[lane];
    }
}

MemoryScope Clock::scopeAround(Stamp earlier, Stamp later) const {
    if (earlier.time < m_groupStart) {
        return MemoryScope::Device;
    }
    return earlier.item().value / m_subGroupWidth == later.item().value / m_subGroupWidth ? MemoryScope::SubGroup
                                                                                          : MemoryScope::WorkGroup;
}

bool Clock::races(Stamp earlier, Stamp later, FencedSpace space) const {
    earlier.who &= static_cast<std::uint16_t>(~Stamp::sawUnset);
    later.who &= static_cast<std::uint16_t>(~Stamp::sawUnset);
    if (!mayRace(earlier, later.who, space)) {
        return false;
    }
    if (scopeAround(earlier, later) != MemoryScope::SubGroup) {
        return true;
    }
    const std::uint32_t item = later.item().value;
    return earlier.time >= m_subGroupFencedAt[item / m_subGroupWidth][space] &&
           (m_laneFencedAt.empty() || earlier.time >= m_laneFencedAt[item][earlier.item().value % nvidiaWarpWidth]);
}

std::size_t Clock::barriersBefore(std::uint32_t time) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(m_barrierTimes, time) -
                                    std::ranges::upper_bound(m_barrierTimes, entryAt(time).start));
}

std::optional<SiteId> Clock::barrierBefore(std::uint32_t time) const {
    const std::size_t passed = barriersBefore(time);
    return passed == 0 ? std::nullopt : std::optional(m_barriers[passed - 1]);
}

std::size_t Clock::subGroupBarriersBefore(Stamp stamp) const {
    const std::vector<std::uint32_t>& times = m_subGroupBarrierTimes[stamp.item().value / m_subGroupWidth];
    return static_cast<std::size_t>(std::ranges::upper_bound(times, stamp.time) - times.begin());
}

std::optional<SiteId> Clock::barrierAcrossGroups(Stamp earlier) const {
    const std::size_t passedThen = barriersBefore(earlier.time);
    if (passedThen == m_barriersPassed) {
        return std::nullopt;
    }
    return m_barriers[std::min(passedThen, m_barriersPassed)];
}

std::uint32_t Clock::tick() {
    if (++m_now == Stamp::inFlight) {
        throw InputError(
            "The launch passes more than four billion barriers, fences and atomics, which is too many to check.");
    }
    return m_now;
}

const Clock::GroupEntry& Clock::entryAt(std::uint32_t time) const {
    return std::partition_point(m_groups.begin(), m_groups.end(),
                                [&](const GroupEntry& entry) { return entry.start <= time; })[-1];
}

} // namespace lanescope
