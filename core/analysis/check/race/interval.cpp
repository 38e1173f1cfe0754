#include "core/analysis/check/race/interval.h"

#include "core/analysis/check/race/suppliers.h"

#include <algorithm>
#include <map>

namespace lanescope {
namespace {

/// Finds two work-items at one cell in the same round. Only those that make the most rounds are compared, since
/// without the ends of a loop's rounds in the log there is no telling which the others skipped.
class RoundClashes {
public:
    RoundClashes(SiteId one, SiteId other) : m_last(std::max(one, other)), m_oneSite(one == other) {}

    void add(ItemIndex item, const std::vector<RawEvent>& accesses, const std::vector<std::size_t>& rounds,
             std::size_t count) {
        if (count < m_mostRounds || (count == m_mostRounds && m_found)) {
            return;
        }
        if (count > std::exchange(m_mostRounds, count)) {
            m_visitors.clear();
            m_found = false;
        }
        for (std::size_t index = 0; index < accesses.size(); ++index) {
            const RawEvent access = accesses[index];
            const bool isLast = access.site() == m_last;
            auto& [atFirst, atLast] = m_visitors[{rounds[index], access.header().object(), access.offset()}];
            const auto isAnother = [&](ItemIndex visitor) { return visitor != item; };
            m_found |= std::ranges::any_of(isLast && !m_oneSite ? atFirst : atLast, isAnother);
            // Of two visitors, one differs from any work-item.
            if (std::set<ItemIndex>& own = isLast ? atLast : atFirst; own.size() < 2) {
                own.insert(item);
            }
        }
    }

    [[nodiscard]] bool found() const { return m_found; }

private:
    SiteId m_last;
    bool m_oneSite;
    std::size_t m_mostRounds = 0;
    std::map<std::tuple<std::size_t, ObjectId, std::int64_t>, std::array<std::set<ItemIndex>, 2>> m_visitors;
    bool m_found = false;
};

bool holdsBarrier(const ProgramMap& program, LoopId loop) {
    return std::ranges::any_of(program.sites, [&](const Site& site) {
        return site.kind == SiteKind::Barrier && site.scope == Scope::WorkGroup &&
               std::ranges::count(program.statements[site.statement].loops, loop) > 0;
    });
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

IntervalReader::Visits IntervalReader::visitsOf(ItemIndex item, const Conflict& conflict,
                                                std::optional<LoopId> loggedLoop) const {
    const std::size_t wanted = m_clock.barriersBefore(conflict.later.time);
    Visits visits;
    std::size_t round = 1;
    std::size_t barriers = 0;
    EventReader reader(m_layout, m_slice.words, m_slice.startOf(m_group, item));
    while (barriers <= wanted && reader.next()) {
        const SiteId site = reader.event().site();
        if (reader.entry().kind == SiteKind::Barrier && m_program.sites[site].scope == Scope::WorkGroup) {
            ++barriers;
        } else if (barriers == wanted && reader.entry().kind == SiteKind::Iterate) {
            round += loggedLoop && m_program.sites[site].loop == loggedLoop ? 1 : 0;
        } else if (barriers == wanted && (site == conflict.earlier.siteId() || site == conflict.later.siteId())) {
            round += !loggedLoop && !visits.accesses.empty() && site <= visits.accesses.back().site() ? 1 : 0;
            visits.accesses.push_back(reader.event());
            visits.rounds.push_back(round);
        }
    }
    return visits;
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
    const std::optional<LoopId> loop = loopAround(m_program, earlier, later);
    const std::optional<LoopId> loggedLoop = m_slice.level == logformat::Level::Trace ? loop : std::nullopt;
    Sequence sequence;
    RoundClashes clashes(earlier, later);
    bool earlierRepeats = false;
    bool laterRepeats = false;
    for (ItemIndex item; item.value < m_slice.groupSize; ++item) {
        const auto [accesses, rounds] = visitsOf(item, conflict, loggedLoop);
        for (std::size_t next = 1; next < accesses.size(); ++next) {
            sequence.earlierLeads |= accesses[next - 1].site() == earlier && accesses[next].site() == later;
            sequence.laterLeads |= accesses[next - 1].site() == later && accesses[next].site() == earlier;
        }
        earlierRepeats |= std::ranges::count(accesses, earlier, &RawEvent::site) > 1;
        laterRepeats |= std::ranges::count(accesses, later, &RawEvent::site) > 1;
        clashes.add(item, accesses, rounds, loggedLoop || rounds.empty() ? 0 : rounds.back());
    }
    if (loop && conflict.relation == Conflict::Relation::SameInterval && !holdsBarrier(m_program, *loop)) {
        // Whatever the data made the work-items skip this time, a round goes through both sites.
        sequence.earlierLeads = sequence.laterLeads = true;
    } else if (!sequence.earlierLeads && !sequence.laterLeads) {
        // No work-item passes both sites.
        const bool inOneLoop = earlierRepeats && laterRepeats && commonLoopOf(m_program, earlier, later);
        sequence.earlierLeads = inOneLoop || isWrittenFirst(earlier, later, conflict);
        sequence.laterLeads = inOneLoop || !sequence.earlierLeads;
    }
    sequence.clashesInOneRound = !sequence.alternates() || clashes.found();
    sequence.needsDetail = sequence.alternates() && loop && !loggedLoop;
    return sequence;
}

} // namespace lanescope
