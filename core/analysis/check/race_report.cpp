#include "core/analysis/check/races.h"

#include "core/analysis/phrases.h"
#include "core/recording/access.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace lanescope {
namespace {

/// The atomics that take and release what looks like a lock.
struct LockSites {
    SiteId take;
    SiteId release;
};

/// The nearest atomic that changes memory, before or after a site, with no barrier or other kernel between.
std::optional<SiteId> nearestAtomic(const ProgramMap& program, SiteId from, int direction) {
    std::string_view kernel;
    for (std::int64_t index = from.value; index >= 0 && index < program.sites.endKey().value; index += direction) {
        const SiteId id(static_cast<std::size_t>(index));
        const Site& site = program.sites[id];
        const std::string& function = program.statements[site.statement].function;
        const bool inKernel = std::ranges::count(program.kernels, function, &KernelSignature::name) > 0;
        if (site.kind == SiteKind::Barrier || (inKernel && !kernel.empty() && kernel != function)) {
            break;
        }
        if (inKernel) {
            kernel = function;
        }
        if (site.kind == SiteKind::Atomic && writesMemory(site)) {
            return id;
        }
    }
    return std::nullopt;
}

std::optional<LockSites> lockAround(const ProgramMap& program, const Race& race) {
    if (race.cause != RaceCause::LostUpdate && race.cause != RaceCause::SharedTarget) {
        return std::nullopt;
    }
    const RacePair& pair = *race.pairs.front();
    const auto take = nearestAtomic(program, std::min(pair.earlier.site, pair.later.site), -1);
    const auto release = nearestAtomic(program, std::max(pair.earlier.site, pair.later.site), 1);
    if (!take || !release) {
        return std::nullopt;
    }
    if (program.sites[*take].atomic != AtomicOperation::Exchange &&
        program.sites[*take].atomic != AtomicOperation::CompareExchange) {
        return std::nullopt;
    }
    return LockSites{*take, *release};
}

/// A plain read supplies the guess for a compare-and-swap, as in the usual atomic sum of floats.
bool guessesPlainly(const ProgramMap& program, const RacePair& pair) {
    const auto [first, second] = std::minmax(pair.earlier.site, pair.later.site);
    const Site& guess = program.sites[first];
    const Site& swap = program.sites[second];
    return guess.kind == SiteKind::Load && swap.atomic == AtomicOperation::CompareExchange &&
           program.statements[guess.statement].function == program.statements[swap.statement].function;
}

class RaceReport {
public:
    RaceReport(const ProgramMap& program, const Race& race)
        : m_program(program), m_race(race), m_pair(*race.pairs.front()), m_subject(m_pair.later),
          m_other(m_pair.earlier), m_flag(m_pair.space == FencedLocal ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE"),
          m_barrierLine(m_pair.barrier ? nameLine(program, *m_pair.barrier) : ""), m_lock(lockAround(program, race)) {
        // The sentence reads best with the victim first.
        if (siteOf(m_subject).kind == SiteKind::Store && siteOf(m_other).kind != SiteKind::Store) {
            std::swap(m_subject, m_other);
        }
    }

    [[nodiscard]] Finding finding() const {
        Finding finding{.kind = FindingKind::Race,
                        .message = capitalised(clash() + explanation() + aliasing() + "."),
                        .remedy = remedy(),
                        .buffer = m_program.objects[m_pair.later.object].name,
                        .count = count(),
                        .pass = m_pair.pass,
                        .witnesses = {m_pair.later, m_pair.earlier}};
        // At the later of the two steps, both accesses are in the picture.
        if (m_race.cause != RaceCause::WrongFence && m_pair.later.site < m_pair.earlier.site) {
            std::swap(finding.witnesses.front(), finding.witnesses.back());
        }
        // A wrong flag exposes every access around it, and one pair of them is enough to show.
        const std::size_t shown = m_race.cause == RaceCause::WrongFence ? 1 : m_race.pairs.size();
        for (const RacePair* pair : std::span(m_race.pairs).first(shown)) {
            addLocation(finding, locationOf(m_program, pair->earlier.site));
            addLocation(finding, locationOf(m_program, pair->later.site));
        }
        if (m_pair.barrier && (m_race.cause == RaceCause::WrongFence || m_race.cause == RaceCause::AcrossGroups)) {
            addLocation(finding, locationOf(m_program, *m_pair.barrier));
        }
        return finding;
    }

private:
    [[nodiscard]] const Site& siteOf(const Witness& witness) const { return m_program.sites[witness.site]; }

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

    [[nodiscard]] bool isSwapLoop() const {
        return !barrierWrittenBetween() && std::ranges::all_of(m_race.pairs, [&](const RacePair* pair) {
            return guessesPlainly(m_program, *pair);
        });
    }

    [[nodiscard]] std::string explanation() const {
        if (isSwapLoop()) {
            return ": the read before the compare-and-swap is not atomic";
        }
        if (m_lock) {
            return ": a lock without fences does not order them";
        }
        switch (m_race.cause) {
        case RaceCause::NoBarrier:
        case RaceCause::InPlace:
            return ", with no barrier between";
        case RaceCause::Lockstep:
            return ", with no barrier between: the code relies on work-items running in lockstep";
        case RaceCause::WrongFence:
            return fmt::format(": the barrier on {} does not fence {} memory", m_barrierLine,
                               m_pair.space == FencedLocal ? "local" : "global");
        case RaceCause::AcrossGroups:
            return m_pair.barrier ? fmt::format(": the barrier on {} does not span work-groups", m_barrierLine)
                                  : ", and nothing orders the two work-groups";
        case RaceCause::LostUpdate:
            return " without an atomic, so one update can be lost";
        case RaceCause::SharedTarget:
            break;
        }
        return ", with different values";
    }

    [[nodiscard]] std::string aliasing() const {
        if (!m_pair.alias) {
            return {};
        }
        return fmt::format(" ({} and {} are one buffer)", m_program.objects[m_pair.later.object].name,
                           m_program.objects[*m_pair.alias].name);
    }

    /// The two statements race although the source shows a barrier between them.
    [[nodiscard]] std::optional<SiteId> barrierWrittenBetween() const {
        const auto [first, last] = std::minmax(m_subject.site, m_other.site);
        for (SiteId site = first; site < last; ++site) {
            if (m_program.sites[site].kind == SiteKind::Barrier && m_program.sites[site].scope != Scope::SubGroup) {
                return site;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string remedy() const {
        if (isSwapLoop()) {
            return "Start from any guess, and take the next from what the compare-and-swap returns. A barrier in the "
                   "retry loop would diverge.";
        }
        if (m_lock) {
            return fmt::format("Call mem_fence({}) after taking the lock on {}, and again before releasing it on {}.",
                               m_flag, nameLine(m_program, m_lock->take), nameLine(m_program, m_lock->release));
        }
        const std::string first = nameLine(m_program, std::min(m_subject.site, m_other.site));
        const std::string second = nameLine(m_program, std::max(m_subject.site, m_other.site));
        switch (m_race.cause) {
        case RaceCause::NoBarrier:
            if (first == second) {
                return fmt::format("Put barrier({}) between one round of {} and the next, where every work-item "
                                   "reaches it.",
                                   m_flag, first);
            }
            if (const std::optional<SiteId> barrier = barrierWrittenBetween()) {
                return fmt::format("The barrier on {0} is not enough: where a loop leads from {1} back to {2}, put "
                                   "barrier({3}) after {1} too.",
                                   nameLine(m_program, *barrier), second, first, m_flag);
            }
            return fmt::format("Separate {} from {} with barrier({}), where every work-item reaches it.", first, second,
                               m_flag);
        case RaceCause::InPlace:
            return fmt::format("Read into a private variable, call barrier({}), and only then write.", m_flag);
        case RaceCause::Lockstep:
            return fmt::format("OpenCL promises no lockstep, even with volatile: put barrier({}) between the steps, or "
                               "use sub-group functions.",
                               m_flag);
        case RaceCause::WrongFence:
            return fmt::format("Pass {} to the barrier on {}.", m_flag, m_barrierLine);
        case RaceCause::AcrossGroups:
            return m_pair.barrier
                       ? "Only the end of a kernel waits for every work-group: split the kernel into "
                         "launches at this barrier, or run one work-group."
                       : "Work-groups run in any order: write to a separate buffer, or in a separate launch. "
                         "To pass data between groups with an atomic, call mem_fence(CLK_GLOBAL_MEM_FENCE) "
                         "before sending and after receiving.";
        case RaceCause::LostUpdate:
            return "Use an atomic function such as atomic_add, or give each work-item its own cell and reduce them.";
        case RaceCause::SharedTarget:
            break;
        }
        return "Give each work-item a cell of its own, or let only one of them write.";
    }

    const ProgramMap& m_program;
    const Race& m_race;
    const RacePair& m_pair;
    Witness m_subject;
    Witness m_other;
    std::string_view m_flag;
    std::string m_barrierLine;
    std::optional<LockSites> m_lock;
};

} // namespace

Finding describeRace(const ProgramMap& program, const Race& race) {
    return RaceReport(program, race).finding();
}

} // namespace lanescope
