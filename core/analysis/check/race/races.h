#pragma once

#include "core/analysis/check/race/handover.h"
#include "core/program/plan.h"
#include "core/recording/finding.h"

#include <map>

namespace lanescope {

/// The work-items that code written for a GPU's warps expects to run in step.
inline constexpr std::uint32_t lockstepWidth = 32;

/// All the races between two sites in one object that have the same relation, with the first as their example.
struct RacePair {
    Witness earlier;
    Witness later;
    PassIndex pass;
    NdRange range;
    /// Another name under which the kernel sees the same buffer.
    std::optional<ObjectId> alias;
    Conflict::Relation relation = Conflict::Relation::SameInterval;
    FencedSpace space = FencedLocal;
    std::optional<SiteId> barrier;
    Sequence sequence;
    /// Only if each of the first few races had one.
    std::optional<Handover> handover;
    /// Every one of them was between work-items that a GPU would put in one warp, or even in the first.
    bool withinWarps = true;
    bool withinFirstWarp = true;
    std::uint64_t count = 0;
    /// Those that were their later access's first.
    std::uint64_t firsts = 0;

    /// The site that comes first as the work-items run, and the other. If they alternate, as they are written.
    [[nodiscard]] std::pair<SiteId, SiteId> sitesInOrder() const {
        const bool earlierFirst = sequence.alternates() ? earlier.site < later.site : sequence.earlierLeads;
        return earlierFirst ? std::pair(earlier.site, later.site) : std::pair(later.site, earlier.site);
    }
};

/// By the pair's relation, sites, barrier and object.
using RacePairs = std::map<std::uint64_t, RacePair>;

constexpr std::uint64_t pairKeyOf(const Conflict& conflict) {
    std::uint64_t key = conflict.object.value;
    for (const std::uint32_t site : {std::uint32_t{conflict.earlier.site}, std::uint32_t{conflict.later.site},
                                     conflict.barrier.value_or(SiteId(logformat::endSite)).value}) {
        key = (key << 16) + site;
    }
    return key * 4 + static_cast<std::uint64_t>(conflict.relation);
}

/// A pair's cause is the first of these that fits it.
enum class RaceCause : std::uint8_t {
    /// A plain read gives a compare-and-swap its guess.
    PlainGuess,
    /// The scope of an atomic leaves out the other work-item.
    NarrowAtomic,
    /// Atomics pass a signal from one access to the other, without the fences that would order them.
    UnfencedSignal,
    /// A loop waits for a cell to change by reading it plainly, or the data that it waits for races.
    PlainFlag,
    /// Work-items do the same thing to one cell, and read it to do so.
    LostUpdate,
    /// They only write it.
    SharedTarget,
    /// The work-items are in different groups, or those two statements race between groups as well.
    AcrossGroups,
    /// The barriers between them lack the flag for that memory.
    WrongFlag,
    NoBarrier,
};

/// The pairs that one change to the program would cure. The first is the one to show.
struct Race {
    RaceCause cause = RaceCause::NoBarrier;
    std::vector<const RacePair*> pairs;
};

std::vector<Race> groupByCause(const ProgramMap& program, const RacePairs& pairs);

/// The read of a pair, if a loop repeats it at one address until the value changes.
std::optional<SiteId> pollIn(const ProgramMap& program, const RacePair& pair);

/// The atomics of a race that do not reach both of its work-items.
std::vector<SiteId> narrowAtomicsOf(const ProgramMap& program, const Race& race);

Finding describeRace(const ProgramMap& program, const Race& race);
std::string remedyFor(const ProgramMap& program, const Race& race);

} // namespace lanescope
