#include "core/device/pass_schedule.h"

#include <algorithm>

namespace lanescope {
namespace {

using logformat::Level;

/// A log of this size is still in the processor's cache when the checker reads it.
constexpr std::size_t sliceWords = std::size_t{1} << 20;
/// Short enough for progress and Cancel to feel alive.
constexpr std::chrono::milliseconds sliceTime{100};
constexpr std::size_t firstSliceItems = 4096;
constexpr std::size_t sliceGrowth = 8;
constexpr std::size_t largestFirstChunkWords = 1024;
/// Enough for a tile of 32 × 32 in a product of 1024 × 1024 matrices.
constexpr std::size_t longestGroupTraceWords = usualLogWords;
/// Checking this much of a log takes about as long as building the screen.
constexpr std::size_t wordsWorthScreening = std::size_t{1} << 25;

} // namespace

PassSchedule::PassSchedule(const Brief& brief)
    : m_brief(brief), m_endGroup(brief.others == OtherGroups::Skip ? brief.traced.end() : brief.groupCount),
      m_checkEnd(brief.others >= OtherGroups::CheckUntilFinding ? brief.groupCount
                                                                : brief.checkedItems / brief.groupSize),
      m_mostSliceGroups(brief.mostSliceGroups), m_logWords(std::min(usualLogWords, brief.largestLogWords)) {
    restart(std::min(firstSliceItems, sliceWords / brief.wordsPerItem) / brief.groupSize);
}

void PassSchedule::restart(std::size_t firstSliceGroups) {
    m_nextGroup = m_brief.others == OtherGroups::Skip ? m_brief.traced.first : 0;
    m_tracedWords = 0;
    m_checkedWords = 0;
    const std::size_t groups = std::max<std::size_t>(firstSliceGroups, 1);
    m_paces = {{Level::Guard, {groups, 0}},
               {Level::Screen, {groups, 0}},
               {Level::Check, {groups, 8}},
               {Level::Trace, {groups, 32}}};
}

std::optional<Slice> PassSchedule::next() const {
    if (m_nextGroup >= m_endGroup) {
        return std::nullopt;
    }
    Slice slice = m_brief.isIndivisible ? wholeSlice() : stretchFrom(m_nextGroup);
    const Pace& pace = m_paces.at(slice.level);
    if (!m_brief.isIndivisible) {
        slice.groups.count = std::min({slice.groups.count, pace.groups, m_mostSliceGroups});
    }
    slice.firstChunkWords = pace.firstChunkWords;
    slice.logWords = m_logWords;
    return slice;
}

Slice PassSchedule::wholeSlice() const {
    const bool needsTrace = m_brief.traced.count > 0 || (m_hasRoomForDetail && !m_detailed.empty());
    return {.groups = {m_nextGroup, m_endGroup - m_nextGroup},
            .level = needsTrace ? Level::Trace : m_brief.checkLevel,
            .cappedLoop = m_runaway ? std::optional(m_runaway->site) : std::nullopt};
}

/// The groups from `group` on that are all treated alike.
Slice PassSchedule::stretchFrom(std::size_t group) const {
    std::size_t end = m_endGroup;
    const auto endAt = [&](std::size_t boundary) { end = boundary > group ? std::min(end, boundary) : end; };
    endAt(m_brief.traced.first);
    endAt(m_brief.traced.end());
    endAt(m_checkEnd);
    if (m_suspect) {
        endAt(*m_suspect);
        endAt(*m_suspect + 1);
    }
    for (const GroupRange& detailed : m_detailed) {
        endAt(detailed.first);
        endAt(detailed.end());
    }
    Slice slice;
    if (m_runaway) {
        endAt(m_runaway->group.value);
        slice.cappedLoop = m_runaway->group.value == group ? std::optional(m_runaway->site) : std::nullopt;
    }
    slice.groups = {group, end - group};
    if (m_brief.traced.holds(group)) {
        slice.level = Level::Trace;
    } else if (isScreening()) {
        slice.level = Level::Screen;
    } else if (group < m_checkEnd || group == m_suspect) {
        slice.level = isDetailed(group) ? Level::Trace : m_brief.checkLevel;
    }
    return slice;
}

bool PassSchedule::accept(const Slice& slice, const StatusWords& status, std::chrono::nanoseconds took) {
    if (status[logformat::RunawaySite] != 0 && !slice.cappedLoop) {
        m_brief.screens = Screens::No;
        stopAtRunaway(status);
    } else if (status[logformat::FaultyGroup] != 0 && stopScreening()) {
        return false;
    } else if (status[logformat::Overflowed] != 0) {
        m_brief.isIndivisible ? makeRoomForWhole(slice) : makeRoomAfter(slice);
    } else if (!followsUpFault(slice, status) && !turnsToScreen(slice, status[logformat::PoolNext])) {
        m_nextGroup = slice.groups.end();
        const std::size_t words = status[logformat::PoolNext];
        m_brief.isIndivisible ? fitTraceOfWhole(slice, words) : spendBudgets(slice, words);
        adjustPace(slice, words, took);
        return true;
    }
    // Beginning with one group finds the first that runs away, whichever of them got there first.
    restart(1);
    return false;
}

bool PassSchedule::turnsToScreen(const Slice& slice, std::size_t words) {
    const std::size_t rest = m_endGroup - slice.groups.end();
    if (m_brief.screens != Screens::IfLogIsLong || words / slice.groups.count * rest < wordsWorthScreening) {
        return false;
    }
    m_brief.screens = Screens::Yes;
    return true;
}

bool PassSchedule::stopScreening() {
    if (std::exchange(m_brief.screens, Screens::No) != Screens::Yes) {
        return false;
    }
    restart(1);
    return true;
}

void PassSchedule::noteFinding() {
    if (m_brief.others == OtherGroups::CheckUntilFinding) {
        m_brief.others = OtherGroups::CheckFirst;
        m_leastCheckEnd = m_nextGroup;
        limitCheck(m_brief.checkedItems / m_brief.groupSize);
    }
}

void PassSchedule::limitCheck(std::size_t end) {
    m_checkEnd = std::min(m_checkEnd, std::max(end, m_leastCheckEnd));
}

bool PassSchedule::checkInDetail(GroupRange groups) {
    if (!m_hasRoomForDetail || isDetailed(groups.first)) {
        return false;
    }
    m_detailed.push_back(groups);
    restart(1);
    return true;
}

bool PassSchedule::isDetailed(std::size_t group) const {
    return m_hasRoomForDetail &&
           std::ranges::any_of(m_detailed, [&](const GroupRange& groups) { return groups.holds(group); });
}

void PassSchedule::stopAtRunaway(const StatusWords& status) {
    const std::size_t group = status[logformat::RunawayGroup];
    m_runaway = {SiteId(status[logformat::RunawaySite] - 1), GroupIndex(group),
                 ItemIndex(status[logformat::RunawayItem])};
    if (m_brief.isIndivisible) {
        m_brief.traced = m_brief.traced.holds(group) ? m_brief.traced : GroupRange{group, 1};
        return;
    }
    m_endGroup = group + 1;
    const std::size_t first = m_brief.traced.holds(group) ? m_brief.traced.first : group;
    m_brief.traced = {first, m_endGroup - first};
}

void PassSchedule::makeRoomAfter(const Slice& slice) {
    const std::size_t group = slice.groups.first;
    if (slice.groups.count > 1) {
        m_mostSliceGroups = std::max<std::size_t>(slice.groups.count / sliceGrowth, 1);
    } else if (slice.level == Level::Trace) {
        if (m_brief.traced.holds(group)) {
            m_brief.traced.count = group - m_brief.traced.first;
        }
        m_brief.checkLevel = Level::Check;
        m_hasRoomForDetail &= !isDetailed(group);
        m_endGroup = m_brief.others == OtherGroups::Skip ? group : m_endGroup;
    } else if (m_logWords < m_brief.largestLogWords) {
        m_logWords = m_brief.largestLogWords;
    } else {
        m_checkEnd = std::min(m_checkEnd, group);
        m_suspect.reset();
    }
}

void PassSchedule::makeRoomForWhole(const Slice& slice) {
    if (m_logWords < m_brief.largestLogWords) {
        m_logWords = m_brief.largestLogWords;
    } else if (slice.level == Level::Trace) {
        m_brief.traced.count = 0;
        m_brief.checkLevel = Level::Check;
        m_hasRoomForDetail = false;
    } else {
        throw DeviceError("This launch makes more accesses than a schedule can hold. Use a smaller input, or the "
                          "device's own order.");
    }
}

void PassSchedule::fitTraceOfWhole(const Slice& slice, std::size_t words) {
    const std::size_t wordsPerGroup = words / slice.groups.count;
    const std::size_t least = wordsPerGroup <= longestGroupTraceWords ? 1 : 0;
    GroupRange& traced = m_brief.traced;
    if (const std::size_t fitting = std::max(m_brief.traceWords / wordsPerGroup, least); fitting < traced.count) {
        traced = m_runaway ? GroupRange{m_runaway->group.value, least} : GroupRange{traced.first, fitting};
    }
}

/// A fault in a group that is only guarded has no name or line until that group is checked.
bool PassSchedule::followsUpFault(const Slice& slice, const StatusWords& status) {
    if (status[logformat::FaultyGroup] == 0 || std::exchange(m_sawFault, true) || slice.level != Level::Guard) {
        return false;
    }
    m_suspect = status[logformat::FaultyGroup] - 1;
    return true;
}

void PassSchedule::spendBudgets(const Slice& slice, std::size_t words) {
    const GroupRange& groups = slice.groups;
    m_checkedWords += words;
    if (m_brief.others == OtherGroups::CheckFirst && !isScreening() && m_checkedWords > checkedWordsPerPass) {
        limitCheck(groups.end());
    }

    GroupRange& traced = m_brief.traced;
    if (!traced.holds(groups.first)) {
        return;
    }
    m_tracedWords += words;
    if (m_tracedWords <= m_brief.traceWords) {
        return;
    }
    const std::size_t wordsPerGroup = words / groups.count;
    const std::size_t excessGroups = std::min((m_tracedWords - m_brief.traceWords) / wordsPerGroup + 1, groups.count);
    traced.count = groups.end() - excessGroups - traced.first;
    // The first group may go over the pass's allowance, since a picture needs one.
    if (traced.count == 0 && wordsPerGroup <= longestGroupTraceWords) {
        traced.count = 1;
    }
    m_endGroup = m_brief.others == OtherGroups::Skip ? groups.end() : m_endGroup;
}

void PassSchedule::adjustPace(const Slice& slice, std::size_t words, std::chrono::nanoseconds took) {
    Pace& pace = m_paces.at(slice.level);
    const std::size_t groups = slice.groups.count;
    const auto timely = static_cast<std::size_t>(sliceTime * groups / std::max(took, std::chrono::nanoseconds(1)));
    pace.groups = std::max<std::size_t>(std::min({groups * sliceGrowth, groups * sliceWords / words, timely}), 1);

    // First chunks cost no atomics and lie in order, so they grow until the pool holds a small share of the log.
    const std::size_t pooledPerItem = words / (groups * m_brief.groupSize) - slice.firstChunkWords;
    if (slice.level > Level::Screen && pooledPerItem > slice.firstChunkWords / 4) {
        pace.firstChunkWords = std::min(slice.firstChunkWords + pooledPerItem / 4 + 1, largestFirstChunkWords);
    }
}

} // namespace lanescope
