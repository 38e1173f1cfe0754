#include "core/analysis/check/race/barrier_gaps.h"

#include "core/analysis/phrases.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace lanescope {
namespace {

std::string_view nameReach(MemoryScope scope) {
    return scope == MemoryScope::WorkItem ? "work-item" : scope == MemoryScope::SubGroup ? "sub-group" : "work-group";
}

class RaceReport {
public:
    RaceReport(const ProgramMap& program, const Race& race)
        : m_program(program), m_race(race), m_pair(*race.pairs.front()), m_subject(m_pair.later),
          m_other(m_pair.earlier) {
        // The sentence reads best with the victim first.
        if (siteOf(m_subject).kind == SiteKind::Store && siteOf(m_other).kind != SiteKind::Store) {
            std::swap(m_subject, m_other);
        }
    }

    [[nodiscard]] Finding finding() const {
        Finding finding{.kind = FindingKind::Race,
                        .message = capitalised(clash() + explanation() + aliasing() + "."),
                        .remedy = remedyFor(m_program, m_race),
                        .buffer = m_program.objects[m_pair.later.object].name,
                        .count = count(),
                        .pass = m_pair.pass,
                        .witnesses = {m_pair.later, m_pair.earlier}};
        // At the later of the two steps, both accesses are in the picture.
        if (m_race.cause != RaceCause::WrongFlag && m_pair.sitesInOrder().second != m_pair.later.site) {
            std::swap(finding.witnesses.front(), finding.witnesses.back());
        }
        // A wrong flag exposes every access around it, and one pair of them is enough to show.
        const std::size_t shown = m_race.cause == RaceCause::WrongFlag ? 1 : m_race.pairs.size();
        for (const RacePair* pair : std::span(m_race.pairs).first(shown)) {
            addLocation(finding, locationOf(m_program, pair->earlier.site));
            addLocation(finding, locationOf(m_program, pair->later.site));
        }
        if (const auto culprit = blamedSite()) {
            addLocation(finding, locationOf(m_program, *culprit));
        }
        return finding;
    }

private:
    [[nodiscard]] const Site& siteOf(const Witness& witness) const { return m_program.sites[witness.site]; }

    /// The side of the example's handover that the message speaks of, and whether that is the sender's.
    [[nodiscard]] std::pair<Handover::Side, bool> flawedSide() const {
        const Handover handover = m_pair.handover.value_or(Handover());
        const bool sends = handover.sender.flaw != Handover::Flaw::None;
        return {sends ? handover.sender : handover.receiver, sends};
    }

    /// The barrier, fence or atomic that falls short.
    [[nodiscard]] std::optional<SiteId> blamedSite() const {
        if (m_race.cause == RaceCause::UnfencedSignal) {
            const Handover::Side side = flawedSide().first;
            return side.flaw > Handover::Flaw::NoFence ? side.fence : side.atomic;
        }
        if (m_race.cause == RaceCause::NarrowAtomic) {
            return narrowAtomicsOf(m_program, m_race).at(0);
        }
        return m_race.cause == RaceCause::WrongFlag || m_race.cause == RaceCause::AcrossGroups ? m_pair.barrier
                                                                                               : std::nullopt;
    }

    /// The accesses that met an earlier one. The load and the store of an update count as one.
    [[nodiscard]] std::uint64_t count() const {
        std::uint64_t accesses = 0;
        std::uint64_t largestPair = 0;
        for (const RacePair* pair : m_race.pairs) {
            const bool precedesItsStore =
                m_race.cause == RaceCause::LostUpdate && siteOf(pair->later).kind == SiteKind::Load;
            accesses += precedesItsStore ? 0 : pair->firsts;
            largestPair = std::max(largestPair, pair->count);
        }
        return accesses != 0 ? accesses : largestPair;
    }

    [[nodiscard]] std::string clash() const {
        const bool twoGroups = m_subject.group != m_other.group;
        const std::string subject = nameItem(m_pair.range, m_subject);
        const std::string other = nameItem(m_pair.range, m_other, twoGroups);
        const std::string cell = nameCell(m_program.objects[m_pair.later.object], m_pair.later.offset,
                                          std::min(siteOf(m_subject).type.bytes, siteOf(m_other).type.bytes));
        const std::string line = nameLine(m_program, m_subject.site);
        const std::string otherLine = nameLine(m_program, m_other.site);
        if (m_race.cause == RaceCause::LostUpdate || m_race.cause == RaceCause::SharedTarget) {
            return fmt::format("{} and {} both {} {} on {}", nameItem(m_pair.range, m_pair.earlier, twoGroups),
                               nameItem(m_pair.range, m_pair.later),
                               m_race.cause == RaceCause::LostUpdate ? "update" : "write", cell, otherLine);
        }
        return fmt::format("{} {} {} on {} while {} {} it{}", subject, nameAction(siteOf(m_subject)), cell, line, other,
                           nameAction(siteOf(m_other)), line == otherLine ? "" : " on " + otherLine);
    }

    [[nodiscard]] std::string explainHandover(const std::string& line) const {
        const auto [side, sends] = flawedSide();
        const Site& fence = m_program.sites[side.fence];
        const std::string name = fence.kind == SiteKind::Barrier ? "the barrier" : fence.operation;
        switch (side.flaw) {
        case Handover::Flaw::NarrowScope:
            return fmt::format(": {} on {} reaches only its own {}", name, line, nameReach(fence.memoryScope));
        case Handover::Flaw::WrongOrder:
            return fmt::format(": {} on {} does not {}", name, line, sends ? "release" : "acquire");
        case Handover::Flaw::WrongMemory:
            return fmt::format(": {} on {} does not fence the memory of both the data and the atomic", name, line);
        case Handover::Flaw::NoBarrier:
            return fmt::format(": no barrier for global memory {} the atomic on {}, which one work-item makes for all",
                               sends ? "precedes" : "follows", line);
        default:
            return fmt::format(": the atomic on {} passes a signal, but nothing {} the data", line,
                               sends ? "releases" : "acquires");
        }
    }

    [[nodiscard]] std::string explanation() const {
        const std::optional<SiteId> culprit = blamedSite();
        const std::string line = culprit ? nameLine(m_program, *culprit) : "";
        switch (m_race.cause) {
        case RaceCause::NarrowAtomic:
            return fmt::format(": the scope of the atomic on {} is only its own {}", line,
                               nameReach(m_program.sites[culprit.value_or(SiteId())].memoryScope));
        case RaceCause::UnfencedSignal:
            return explainHandover(line);
        case RaceCause::PlainGuess:
            return ": the read before the compare-and-swap is not atomic";
        case RaceCause::PlainFlag:
            return ": the loop waits on a flag that is not atomic";
        case RaceCause::LostUpdate:
            return " without an atomic, so one update can be lost";
        case RaceCause::SharedTarget:
            return ", with different values";
        case RaceCause::AcrossGroups:
            return culprit ? fmt::format(": the barrier on {} does not span work-groups", line)
                           : ", and nothing orders the two work-groups";
        case RaceCause::WrongFlag:
            return fmt::format(": the barrier on {} does not fence {} memory", line,
                               m_pair.space == FencedLocal ? "local" : "global");
        case RaceCause::NoBarrier:
            break;
        }
        return reliesOnLockstep(m_program, m_race)
                   ? ", with no barrier between: the code relies on work-items running in lockstep, "
                     "which OpenCL does not promise"
                   : ", with no barrier between";
    }

    [[nodiscard]] std::string aliasing() const {
        if (!m_pair.alias) {
            return {};
        }
        return fmt::format(" ({} and {} are one buffer)", m_program.objects[m_pair.later.object].name,
                           m_program.objects[*m_pair.alias].name);
    }

    const ProgramMap& m_program;
    const Race& m_race;
    const RacePair& m_pair;
    Witness m_subject;
    Witness m_other;
};

} // namespace

Finding describeRace(const ProgramMap& program, const Race& race) {
    return RaceReport(program, race).finding();
}

} // namespace lanescope
