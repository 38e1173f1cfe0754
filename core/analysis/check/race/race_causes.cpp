#include "core/analysis/check/race/barrier_gaps.h"
#include "core/analysis/check/race/suppliers.h"

#include <algorithm>
#include <span>

namespace lanescope {
namespace {

std::vector<SiteId> atomicsOf(const RacePair& pair) {
    return pair.handover ? std::vector{pair.handover->sender.atomic, pair.handover->receiver.atomic}
                         : std::vector{pair.earlier.site, pair.later.site};
}

/// One access comes before a flag's write, and the other after its read.
bool hangsOn(const RacePair& pair, SiteId raising, SiteId read) {
    return (pair.earlier.site < raising && read < pair.later.site) ||
           (pair.later.site < raising && read < pair.earlier.site);
}

class CauseFinder {
public:
    CauseFinder(const ProgramMap& program, const RacePairs& pairs) : m_program(program) {
        for (const auto& [key, pair] : pairs) {
            m_pairs.push_back(&pair);
        }
        for (const RacePair* pair : m_pairs) {
            if (actAlike(*pair)) {
                m_alike.insert(pair);
            } else if (const auto poll = pollIn(program, *pair)) {
                m_polls.emplace(pair, *poll);
            }
        }
    }

    std::vector<Race> run() {
        std::vector<Race> races;
        std::vector<std::pair<const RacePair*, const RacePair*>> followers;
        for (const RacePair* pair : m_pairs) {
            if (const RacePair* signal = signalFor(*pair)) {
                followers.emplace_back(pair, signal);
            } else {
                addTo(races, {causeOf(*pair), {pair}});
            }
        }
        for (Race& race : races) {
            settle(race);
            for (const auto& [pair, signal] : followers) {
                if (std::ranges::count(race.pairs, signal) > 0) {
                    race.pairs.push_back(pair);
                }
            }
        }
        std::erase_if(races, [&](const Race& race) { return isMisdirected(race) || isCudasOwnRetry(race); });
        return races;
    }

private:
    /// CUDA's guide builds atomics from a plain read, whose value atomicCAS then tests in a loop.
    [[nodiscard]] bool isCudasOwnRetry(const Race& race) const {
        const auto isTested = [&](const RacePair* pair) {
            const auto [guess, swap] = std::minmax(pair->earlier.site, pair->later.site);
            std::vector<Source> operands = m_program.sites[swap].valueSources;
            std::ranges::copy(m_program.sites[swap].addressSources, std::back_inserter(operands));
            return commonLoopOf(m_program, swap, swap) && suppliersOf(m_program, operands).contains(guess);
        };
        return m_program.language == Language::Cuda && race.cause == RaceCause::PlainGuess &&
               std::ranges::all_of(race.pairs, isTested);
    }

    /// Writes collide because their index comes from a read that races, as when a counter hands out a slot twice.
    [[nodiscard]] bool isMisdirected(const Race& race) const {
        const std::set<Source> index = suppliersOf(m_program, siteOf(race.pairs.front()->later).addressSources);
        const auto suppliesIndex = [&](const Witness& access) {
            return siteOf(access).kind == SiteKind::Load && index.contains(access.site);
        };
        return race.cause == RaceCause::SharedTarget && std::ranges::any_of(m_pairs, [&](const RacePair* pair) {
                   return suppliesIndex(pair->earlier) || suppliesIndex(pair->later);
               });
    }

    [[nodiscard]] const Site& siteOf(const Witness& witness) const { return m_program.sites[witness.site]; }

    [[nodiscard]] bool reads(const RacePair& pair) const {
        return siteOf(pair.earlier).kind == SiteKind::Load || siteOf(pair.later).kind == SiteKind::Load;
    }

    [[nodiscard]] std::pair<StatementId, StatementId> statementsOf(const RacePair& pair) const {
        return std::minmax(siteOf(pair.earlier).statement, siteOf(pair.later).statement);
    }

    [[nodiscard]] bool shareStatement(const RacePair& one, const RacePair& other) const {
        const auto [first, second] = statementsOf(one);
        const auto [third, fourth] = statementsOf(other);
        return one.later.object == other.later.object &&
               (first == third || first == fourth || second == third || second == fourth);
    }

    /// Two work-items evaluate one expression to one cell, in order to write it: at one store, at two updates, or at
    /// a load that supplies the store or guards a store that races with itself.
    [[nodiscard]] bool actAlike(const RacePair& pair) const {
        const Site& earlier = siteOf(pair.earlier);
        const Site& later = siteOf(pair.later);
        if (earlier.kind == SiteKind::Atomic || later.kind == SiteKind::Atomic || earlier.text != later.text) {
            return false;
        }
        if (pair.earlier.site == pair.later.site || (earlier.update && later.update)) {
            return true;
        }
        const SiteId load = earlier.kind == SiteKind::Load ? pair.earlier.site : pair.later.site;
        const SiteId store = earlier.kind == SiteKind::Load ? pair.later.site : pair.earlier.site;
        const auto isSelfRace = [&](const RacePair* other) {
            return other->earlier.site == store && other->later.site == store;
        };
        return reads(pair) &&
               (suppliersOf(m_program, {store}).contains(load) || std::ranges::any_of(m_pairs, isSelfRace));
    }

    /// Work-items that act alike are contending for the cell, unless it merely passes from one to another between
    /// rounds, and the statement lacks that kind of order anyway.
    [[nodiscard]] bool contends(const RacePair& pair) const {
        if (!m_alike.contains(&pair)) {
            return false;
        }
        const auto hasNeighbour = [&](auto test) {
            return std::ranges::any_of(m_pairs,
                                       [&](auto* other) { return shareStatement(pair, *other) && test(*other); });
        };
        if (!pair.barrier && pair.sequence.clashesInOneRound) {
            return true;
        }
        if (hasNeighbour([&](auto& other) { return !m_alike.contains(&other) && other.relation == pair.relation; })) {
            return false;
        }
        return pair.relation != Conflict::Relation::Unfenced ||
               hasNeighbour([&](auto& other) { return m_alike.contains(&other) && !other.barrier; });
    }

    [[nodiscard]] bool guessesPlainly(const RacePair& pair) const {
        const auto [guess, swap] = std::minmax(pair.earlier.site, pair.later.site);
        const auto functionOf = [&](SiteId site) {
            return m_program.statements[m_program.sites[site].statement].function;
        };
        const auto between = std::span(m_program.sites).subspan(guess.value, swap.value - guess.value);
        return m_program.sites[guess].kind == SiteKind::Load &&
               m_program.sites[swap].atomic == AtomicOperation::CompareExchange &&
               functionOf(guess) == functionOf(swap) &&
               std::ranges::count(between, SiteKind::Barrier, &Site::kind) == 0;
    }

    /// The pair with the flag that this one waits for.
    [[nodiscard]] const RacePair* flagFor(const RacePair& pair) const {
        if (m_polls.contains(&pair)) {
            return &pair;
        }
        for (const auto& [flag, poll] : m_polls) {
            const SiteId raising = flag->earlier.site == poll ? flag->later.site : flag->earlier.site;
            if (flag->pass == pair.pass && flag->relation == pair.relation && hangsOn(pair, raising, poll)) {
                return flag;
            }
        }
        return nullptr;
    }

    [[nodiscard]] bool spansGroups(const RacePair& pair) const {
        return std::ranges::any_of(m_pairs, [&](const RacePair* other) {
            return other->relation == Conflict::Relation::OtherGroup && haveSameAccesses(pair, *other) &&
                   !other->handover && !contends(*other);
        });
    }

    [[nodiscard]] bool haveSameAccesses(const RacePair& one, const RacePair& other) const {
        return one.later.object == other.later.object && statementsOf(one) == statementsOf(other);
    }

    /// Whether mending a signal would order another pair too: the same accesses further along a chain of signals, or
    /// within a group that needs a barrier to take part, or accesses around a release and an acquire of narrow scope.
    [[nodiscard]] bool curesToo(const RacePair& signal, const RacePair& pair) const {
        if (signal.handover) {
            return haveSameAccesses(signal, pair) && !guessesPlainly(signal) &&
                   (signal.relation == pair.relation || signal.handover->sender.needsBarrier ||
                    signal.handover->receiver.needsBarrier);
        }
        const auto liesAround = [&](const Witness& release, const Witness& acquire) {
            return releases(siteOf(release).order) && acquires(siteOf(acquire).order) &&
                   hangsOn(pair, release.site, acquire.site);
        };
        return isAtomic(signal) && signal.pass == pair.pass && signal.relation == pair.relation &&
               (liesAround(signal.earlier, signal.later) || liesAround(signal.later, signal.earlier));
    }

    [[nodiscard]] bool isAtomic(const RacePair& pair) const {
        return siteOf(pair.earlier).kind == SiteKind::Atomic && siteOf(pair.later).kind == SiteKind::Atomic;
    }

    [[nodiscard]] const RacePair* signalFor(const RacePair& pair) const {
        const auto signal =
            std::ranges::find_if(m_pairs, [&](const RacePair* other) { return curesToo(*other, pair); });
        return pair.handover || isAtomic(pair) || signal == m_pairs.end() ? nullptr : *signal;
    }

    [[nodiscard]] RaceCause causeOf(const RacePair& pair) const {
        if (guessesPlainly(pair)) {
            return RaceCause::PlainGuess;
        }
        if (pair.handover) {
            return pair.handover->isFenced() ? RaceCause::NarrowAtomic : RaceCause::UnfencedSignal;
        }
        if (isAtomic(pair)) {
            return RaceCause::NarrowAtomic;
        }
        if (flagFor(pair) != nullptr) {
            return RaceCause::PlainFlag;
        }
        if (contends(pair)) {
            return RaceCause::SharedTarget;
        }
        if (spansGroups(pair)) {
            return RaceCause::AcrossGroups;
        }
        return pair.relation == Conflict::Relation::Unfenced ? RaceCause::WrongFlag : RaceCause::NoBarrier;
    }

    [[nodiscard]] bool shareGap(const RacePair& one, const RacePair& other) const {
        const std::vector<BarrierGap> others = gapsOf(m_program, other);
        return std::ranges::any_of(gapsOf(m_program, one), [&](const BarrierGap& gap) {
            return std::ranges::any_of(
                others, [&](const BarrierGap& each) { return overlapOf(m_program, gap, each).has_value(); });
        });
    }

    [[nodiscard]] bool haveOneCure(RaceCause cause, const RacePair& one, const RacePair& other) const {
        switch (cause) {
        case RaceCause::NarrowAtomic:
        case RaceCause::UnfencedSignal:
            return std::ranges::any_of(atomicsOf(one),
                                       [&](SiteId site) { return std::ranges::count(atomicsOf(other), site) > 0; });
        case RaceCause::PlainFlag:
            return one.pass == other.pass;
        case RaceCause::WrongFlag:
            return one.barrier == other.barrier;
        case RaceCause::AcrossGroups:
            return shareStatement(one, other) ||
                   (one.barrier ? one.barrier == other.barrier : !other.barrier && shareGap(one, other));
        case RaceCause::NoBarrier:
            return shareStatement(one, other) || shareGap(one, other);
        default:
            return shareStatement(one, other);
        }
    }

    void addTo(std::vector<Race>& races, Race added) const {
        const RacePair& pair = *added.pairs.front();
        std::erase_if(races, [&](const Race& race) {
            const bool joins = race.cause == added.cause && std::ranges::any_of(race.pairs, [&](const RacePair* other) {
                                   return haveOneCure(race.cause, pair, *other);
                               });
            if (joins) {
                added.pairs.insert(added.pairs.begin(), race.pairs.begin(), race.pairs.end());
            }
            return joins;
        });
        races.push_back(std::move(added));
    }

    /// Refines the cause now that all its pairs are known, and puts the clearest example first.
    void settle(Race& race) const {
        if (race.cause == RaceCause::SharedTarget &&
            std::ranges::any_of(race.pairs, [&](auto* pair) { return reads(*pair); })) {
            race.cause = RaceCause::LostUpdate;
        }
        const bool isAboutGroups = race.cause == RaceCause::AcrossGroups || race.cause == RaceCause::NarrowAtomic ||
                                   race.cause == RaceCause::UnfencedSignal;
        std::ranges::stable_sort(race.pairs, {}, [&](const RacePair* pair) {
            const std::int64_t barrier = pair->barrier.value_or(SiteId()).value;
            const std::int64_t distance =
                std::abs(barrier - pair->earlier.site.value) + std::abs(barrier - pair->later.site.value);
            const bool isConsequence = race.cause == RaceCause::PlainFlag
                                           ? !m_polls.contains(pair)
                                           : race.cause == RaceCause::NarrowAtomic && pair->handover;
            return std::tuple(isConsequence, isAboutGroups != (pair->relation == Conflict::Relation::OtherGroup),
                              (race.cause == RaceCause::AcrossGroups) != pair->barrier.has_value(), pair->pass,
                              !reads(*pair), race.cause == RaceCause::WrongFlag ? distance : 0,
                              std::max(pair->earlier.site, pair->later.site), pair->later.group, pair->later.item);
        });
    }

    const ProgramMap& m_program;
    std::vector<const RacePair*> m_pairs;
    std::set<const RacePair*> m_alike;
    std::map<const RacePair*, SiteId> m_polls;
};

} // namespace

std::optional<SiteId> pollIn(const ProgramMap& program, const RacePair& pair) {
    const SiteId read = program.sites[pair.earlier.site].kind == SiteKind::Load ? pair.earlier.site : pair.later.site;
    const std::optional<LoopId> loop = commonLoopOf(program, read, read);
    if (program.sites[read].kind != SiteKind::Load || !loop) {
        return std::nullopt;
    }
    const std::set<Source> address = suppliersOf(program, program.sites[read].addressSources);
    std::vector<Source> tests;
    for (SiteId id; id < program.sites.endKey(); ++id) {
        const Site& site = program.sites[id];
        const Statement& statement = program.statements[site.statement];
        if (std::ranges::count(statement.loops, *loop) == 0) {
            continue;
        }
        const bool isCounted = site.kind == SiteKind::Assign && statement.kind == Statement::Kind::Advance;
        if (address.contains(id) || isCounted || site.kind == SiteKind::Store || site.kind == SiteKind::Barrier) {
            return std::nullopt;
        }
        if (site.kind == SiteKind::Condition) {
            tests.emplace_back(id);
        }
    }
    return suppliersOf(program, tests).contains(read) ? std::optional(read) : std::nullopt;
}

std::vector<SiteId> narrowAtomicsOf(const ProgramMap& program, const Race& race) {
    std::set<SiteId> narrow;
    for (const RacePair* pair : race.pairs) {
        const MemoryScope needed =
            pair->relation == Conflict::Relation::OtherGroup ? MemoryScope::Device : MemoryScope::WorkGroup;
        std::ranges::copy_if(atomicsOf(*pair), std::inserter(narrow, narrow.end()),
                             [&](SiteId site) { return program.sites[site].memoryScope < needed; });
    }
    return {narrow.begin(), narrow.end()};
}

std::vector<Race> groupByCause(const ProgramMap& program, const RacePairs& pairs) {
    return CauseFinder(program, pairs).run();
}

} // namespace lanescope
