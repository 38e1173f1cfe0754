#include "core/analysis/check/races.h"

#include <algorithm>
#include <set>

namespace lanescope {
namespace {

using Relation = Conflict::Relation;

/// Whether a load may supply a site's value, through any variables.
bool maySupply(const ProgramMap& program, SiteId load, SiteId consumer) {
    std::set<Source> seen{consumer};
    std::vector<Source> open{consumer};
    const auto follow = [&](const Source& source) {
        if (seen.insert(source).second) {
            open.push_back(source);
        }
    };
    while (!open.empty()) {
        const Source source = open.back();
        open.pop_back();
        if (const auto* site = std::get_if<SiteId>(&source)) {
            std::for_each(program.sites[*site].valueSources.begin(), program.sites[*site].valueSources.end(), follow);
            continue;
        }
        for (SiteId site; site < program.sites.endKey(); ++site) {
            if (program.sites[site].kind == SiteKind::Assign && source == Source(program.sites[site].variable)) {
                follow(site);
            }
        }
    }
    return seen.contains(load);
}

std::int64_t distanceFromBarrier(const RacePair& pair) {
    const std::int64_t barrier = pair.barrier.value_or(SiteId()).value;
    return std::abs(barrier - pair.earlier.site.value) + std::abs(barrier - pair.later.site.value);
}

class CauseFinder {
public:
    CauseFinder(const ProgramMap& program, const RacePairs& pairs) : m_program(program) {
        for (const auto& [key, pair] : pairs) {
            m_pairs.push_back({&pair, plainCauseOf(pair)});
        }
        for (Classified& entry : m_pairs) {
            entry.sharesTarget = sharesTarget(*entry.pair);
        }
    }

    std::vector<Race> run() {
        std::vector<Race> races;
        for (const Classified& entry : m_pairs) {
            addTo(races, {causeOf(entry), {entry.pair}});
        }
        for (Race& race : races) {
            settle(race);
        }
        return races;
    }

private:
    struct Classified {
        const RacePair* pair = nullptr;
        /// The cause if the work-items were meant to take turns at the cell.
        RaceCause plainCause = RaceCause::NoBarrier;
        /// The work-items do the same thing to the same cell, so they were not.
        bool sharesTarget = false;
    };

    [[nodiscard]] const Site& siteOf(const Witness& witness) const { return m_program.sites[witness.site]; }

    [[nodiscard]] bool looksLikeLockstep(const RacePair& pair) const {
        return pair.withinWarps && (siteOf(pair.earlier).isVolatile || siteOf(pair.later).isVolatile ||
                                    pair.range.groupSize() > lockstepWidth);
    }

    [[nodiscard]] RaceCause plainCauseOf(const RacePair& pair) const {
        if (pair.relation != Relation::SameInterval) {
            return pair.relation == Relation::Unfenced ? RaceCause::WrongFence : RaceCause::AcrossGroups;
        }
        const bool oneStatement = siteOf(pair.earlier).statement == siteOf(pair.later).statement;
        return oneStatement && !pair.repeats && !looksLikeLockstep(pair) ? RaceCause::InPlace : RaceCause::NoBarrier;
    }

    template <class Test>
    [[nodiscard]] bool anyPair(Test test) const {
        return std::any_of(m_pairs.begin(), m_pairs.end(), test);
    }

    [[nodiscard]] bool sharesTarget(const RacePair& pair) const {
        const Site& earlier = siteOf(pair.earlier);
        const Site& later = siteOf(pair.later);
        if (earlier.kind == SiteKind::Atomic || later.kind == SiteKind::Atomic) {
            return false;
        }
        if (pair.earlier.site == pair.later.site || (earlier.text == later.text && earlier.update && later.update)) {
            return true;
        }
        if (earlier.text != later.text || earlier.kind == later.kind) {
            return false;
        }
        const SiteId load = earlier.kind == SiteKind::Load ? pair.earlier.site : pair.later.site;
        const SiteId store = earlier.kind == SiteKind::Load ? pair.later.site : pair.earlier.site;
        return maySupply(m_program, load, store) || anyPair([&](const Classified& other) {
                   return other.pair->earlier.site == store && other.pair->later.site == store;
               });
    }

    [[nodiscard]] bool shareStatement(const RacePair& one, const RacePair& other) const {
        const auto involves = [&](const Witness& witness) {
            return siteOf(witness).statement == siteOf(other.earlier).statement ||
                   siteOf(witness).statement == siteOf(other.later).statement;
        };
        return one.later.object == other.later.object && (involves(one.earlier) || involves(one.later));
    }

    [[nodiscard]] RaceCause causeOf(const Classified& entry) const {
        const RacePair& pair = *entry.pair;
        const auto hasNeighbour = [&](auto test) {
            return anyPair([&](const Classified& other) { return shareStatement(pair, *other.pair) && test(other); });
        };
        if (!entry.sharesTarget) {
            // A barrier would not cure what races between groups as well.
            const bool spansGroups = pair.relation == Relation::SameInterval && hasNeighbour([&](auto& other) {
                                         return other.plainCause == RaceCause::AcrossGroups && !other.pair->barrier &&
                                                !other.sharesTarget &&
                                                std::minmax(other.pair->earlier.site, other.pair->later.site) ==
                                                    std::minmax(pair.earlier.site, pair.later.site);
                                     });
            return spansGroups ? RaceCause::AcrossGroups : entry.plainCause;
        }
        // In different rounds of a loop, one cell may well pass from one work-item to another.
        if ((pair.repeats || pair.barrier) &&
            hasNeighbour([&](auto& other) { return !other.sharesTarget && other.plainCause == entry.plainCause; })) {
            return entry.plainCause;
        }
        if (pair.relation == Relation::Unfenced &&
            !hasNeighbour([](auto& other) { return other.sharesTarget && !other.pair->barrier; })) {
            return RaceCause::WrongFence;
        }
        return RaceCause::SharedTarget;
    }

    [[nodiscard]] bool haveOneCure(const Race& one, const Race& other) const {
        return one.cause == other.cause && std::any_of(one.pairs.begin(), one.pairs.end(), [&](const RacePair* left) {
                   return std::any_of(other.pairs.begin(), other.pairs.end(), [&](const RacePair* right) {
                       return one.cause == RaceCause::WrongFence ? left->barrier == right->barrier
                                                                 : shareStatement(*left, *right);
                   });
               });
    }

    void addTo(std::vector<Race>& races, Race added) const {
        for (auto race = races.begin(); race != races.end();) {
            if (!haveOneCure(*race, added)) {
                ++race;
                continue;
            }
            added.pairs.insert(added.pairs.begin(), race->pairs.begin(), race->pairs.end());
            race = races.erase(race);
        }
        races.push_back(std::move(added));
    }

    /// Refines the cause now that all its pairs are known, and puts the clearest example first.
    void settle(Race& race) const {
        const auto reads = [&](const RacePair* pair) {
            return siteOf(pair->earlier).kind == SiteKind::Load || siteOf(pair->later).kind == SiteKind::Load;
        };
        if (race.cause == RaceCause::SharedTarget && std::any_of(race.pairs.begin(), race.pairs.end(), reads)) {
            race.cause = RaceCause::LostUpdate;
        }
        if (race.cause == RaceCause::NoBarrier &&
            std::all_of(race.pairs.begin(), race.pairs.end(), [&](auto* pair) { return looksLikeLockstep(*pair); })) {
            race.cause = RaceCause::Lockstep;
        }

        const bool acrossGroups = race.cause == RaceCause::AcrossGroups;
        const auto obscurity = [&](const RacePair* pair) {
            return std::tuple(acrossGroups != (pair->relation == Relation::OtherGroup),
                              acrossGroups != pair->barrier.has_value(), pair->pass, !reads(pair),
                              race.cause == RaceCause::WrongFence ? distanceFromBarrier(*pair) : 0,
                              std::max(pair->earlier.site, pair->later.site), pair->later.group, pair->later.item);
        };
        std::stable_sort(race.pairs.begin(), race.pairs.end(),
                         [&](auto* left, auto* right) { return obscurity(left) < obscurity(right); });
    }

    const ProgramMap& m_program;
    std::vector<Classified> m_pairs;
};

} // namespace

std::vector<Race> groupByCause(const ProgramMap& program, const RacePairs& pairs) {
    return CauseFinder(program, pairs).run();
}

} // namespace lanescope
