#include "core/analysis/check/clock.h"

#include <algorithm>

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
}

void Clock::passSubGroupBarrier(std::uint32_t subGroup, std::uint32_t flags) {
    passFence();
    m_roundStart = m_now;
    for (const FencedSpace space : {FencedLocal, FencedGlobal}) {
        if (fences(flags, space)) {
            m_subGroupFencedAt[subGroup][space] = m_now;
        }
    }
}

void Clock::passFence() {
    tick();
    m_onlyBarriersTick = false;
}

bool Clock::races(Stamp earlier, Stamp later, FencedSpace space) const {
    earlier.who &= static_cast<std::uint16_t>(~Stamp::sawUnset);
    later.who &= static_cast<std::uint16_t>(~Stamp::sawUnset);
    if (!mayRace(earlier, later.who, space)) {
        return false;
    }
    const std::uint32_t subGroup = later.item().value / m_subGroupWidth;
    return earlier.time < m_groupStart || earlier.item().value / m_subGroupWidth != subGroup ||
           earlier.time >= m_subGroupFencedAt[subGroup][space];
}

std::optional<SiteId> Clock::barrierAcrossGroups(Stamp earlier) const {
    if (!m_onlyBarriersTick || m_barriers.empty()) {
        return std::nullopt;
    }
    const std::size_t passedThen = std::max(earlier.time - entryAt(earlier.time).start, 1U) - 1;
    if (passedThen == m_barriersPassed) {
        return std::nullopt;
    }
    return m_barriers[std::min(passedThen, m_barriersPassed)];
}

std::uint32_t Clock::tick() {
    if (++m_now == Stamp::inFlight) {
        throw InputError("The launch passes more than four billion barriers and fences, which is too many to check.");
    }
    return m_now;
}

const Clock::GroupEntry& Clock::entryAt(std::uint32_t time) const {
    return std::partition_point(m_groups.begin(), m_groups.end(),
                                [&](const GroupEntry& entry) { return entry.start <= time; })[-1];
}

} // namespace lanescope
