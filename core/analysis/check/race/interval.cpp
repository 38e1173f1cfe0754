#include "core/analysis/check/race/interval.h"

#include "core/analysis/check/race/suppliers.h"

#include <algorithm>
#include <map>

namespace lanescope {
namespace {

/// Finds two work-items at one cell in the same round. The log has no rounds, so one ends where the sites start over,
/// and only the work-items that make the most are compared: there is no telling which rounds the others skipped.
class RoundClashes {
public:
    RoundClashes(SiteId one, SiteId other) : m_last(std::max(one, other)), m_oneSite(one == other) {}

    void add(ItemIndex item, const std::vector<RawEvent>& accesses) {
        std::vector<std::size_t> rounds(accesses.size(), 1);
        for (std::size_t next = 1; next < accesses.size(); ++next) {
            rounds[next] = rounds[next - 1] + (accesses[next].site() <= accesses[next - 1].site() ? 1 : 0);
        }
        if (rounds.empty() || rounds.back() < m_mostRounds || (rounds.back() == m_mostRounds && m_found)) {
            return;
        }
        if (rounds.back() > std::exchange(m_mostRounds, rounds.back())) {
            m_visitors.clear();
            m_found = false;
        }
        for (std::size_t index = 0; index < accesses.size(); ++index) {
            const RawEvent access = accesses[index];
            const bool isLast = access.site() == m_last;
            auto& [atFirst, atLast] = m_visitors[{rounds[index], access.header().object(), access.offset()}];
            const std::optional<ItemIndex>& other = isLast && !m_oneSite ? atFirst : atLast;
            m_found |= other && *other != item;
            std::optional<ItemIndex>& own = isLast ? atLast : atFirst;
            own = own.value_or(item);
        }
    }

    [[nodiscard]] bool found() const { return m_found; }

private:
    SiteId m_last;
    bool m_oneSite;
    std::size_t m_mostRounds = 0;
    std::map<std::tuple<std::size_t, ObjectId, std::int64_t>, std::array<std::optional<ItemIndex>, 2>> m_visitors;
    bool m_found = false;
};

bool shareAllLoops(const ProgramMap& program, SiteId one, SiteId other) {
    const Statement& first = program.statements[program.sites[one].statement];
    const Statement& second = program.statements[program.sites[other].statement];
    return first.function == second.function && first.loops == second.loops;
}

} // namespace

std::optional<std::uint32_t> IntervalReader::occurrenceOf(Stamp stamp, const Conflict& conflict) const {
    if (stamp.time < m_clock.groupStart() || (stamp.who & Stamp::byCopy) != 0) {
        return std::nullopt;
    }
    const std::size_t wanted = m_clock.barriersBefore(stamp.time) + m_clock.subGroupBarriersBefore(stamp);
    std::size_t barriers = 0;
    std::uint32_t passed = 0;
    EventReader reader(m_layout, m_slice.words, m_slice.startOf(m_group, stamp.item()));
    while (barriers <= wanted && reader.next()) {
        const RawEvent event = reader.event();
        barriers += reader.entry().kind == SiteKind::Barrier ? 1 : 0;
        if (event.site() != stamp.siteId()) {
            continue;
        }
        if (barriers == wanted && event.fault() == logformat::Fault::None &&
            event.header().object() == conflict.object && event.offset() <= conflict.offset &&
            conflict.offset < event.offset() + reader.entry().bytes) {
            return passed;
        }
        ++passed;
    }
    return std::nullopt;
}

std::vector<RawEvent> IntervalReader::accessesOf(ItemIndex item, const Conflict& conflict) const {
    const std::size_t wanted = m_clock.barriersBefore(conflict.later.time);
    std::vector<RawEvent> accesses;
    std::size_t barriers = 0;
    EventReader reader(m_layout, m_slice.words, m_slice.startOf(m_group, item));
    while (barriers <= wanted && reader.next()) {
        const SiteId site = reader.event().site();
        if (reader.entry().kind == SiteKind::Barrier && m_program.sites[site].scope == Scope::WorkGroup) {
            ++barriers;
        } else if (barriers == wanted && (site == conflict.earlier.siteId() || site == conflict.later.siteId())) {
            accesses.push_back(reader.event());
        }
    }
    return accesses;
}

bool IntervalReader::isWrittenFirst(SiteId one, SiteId other, const Conflict& conflict) const {
    // What stands above the barrier that began the interval comes in a loop's next round.
    const std::optional<SiteId> opening = m_clock.barrierBefore(conflict.later.time);
    const auto rankOf = [&](SiteId site) { return std::pair(opening && site < *opening, site); };
    return rankOf(one) < rankOf(other);
}

Sequence IntervalReader::sequenceOf(const Conflict& conflict) const {
    const SiteId earlier = conflict.earlier.siteId();
    const SiteId later = conflict.later.siteId();
    Sequence sequence;
    RoundClashes clashes(earlier, later);
    bool earlierRepeats = false;
    bool laterRepeats = false;
    for (ItemIndex item; item.value < m_slice.groupSize; ++item) {
        const std::vector<RawEvent> accesses = accessesOf(item, conflict);
        for (std::size_t next = 1; next < accesses.size(); ++next) {
            sequence.earlierLeads |= accesses[next - 1].site() == earlier && accesses[next].site() == later;
            sequence.laterLeads |= accesses[next - 1].site() == later && accesses[next].site() == earlier;
        }
        earlierRepeats |= std::ranges::count(accesses, earlier, &RawEvent::site) > 1;
        laterRepeats |= std::ranges::count(accesses, later, &RawEvent::site) > 1;
        clashes.add(item, accesses);
    }
    if ((earlierRepeats || laterRepeats) && shareAllLoops(m_program, earlier, later)) {
        // Whatever the data made the work-items skip this time, a round goes through both sites.
        sequence.earlierLeads = sequence.laterLeads = true;
    } else if (!sequence.earlierLeads && !sequence.laterLeads) {
        // No work-item passes both sites.
        const bool inOneLoop = earlierRepeats && laterRepeats && commonLoopOf(m_program, earlier, later);
        sequence.earlierLeads = inOneLoop || isWrittenFirst(earlier, later, conflict);
        sequence.laterLeads = inOneLoop || !sequence.earlierLeads;
    }
    sequence.clashesInOneRound = !sequence.alternates() || clashes.found();
    return sequence;
}

} // namespace lanescope
