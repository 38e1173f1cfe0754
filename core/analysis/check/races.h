#pragma once

#include "core/analysis/check/suspicion.h"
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
    bool repeats = false;
    /// Every one of them was between work-items that a GPU would put in one warp.
    bool withinWarps = true;
    std::uint64_t count = 0;
    /// Those that were their later access's first.
    std::uint64_t firsts = 0;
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

enum class RaceCause : std::uint8_t {
    NoBarrier,
    /// One statement reads cells that it also writes.
    InPlace,
    Lockstep,
    WrongFence,
    AcrossGroups,
    /// Work-items update one cell without an atomic.
    LostUpdate,
    /// Work-items write different values to one cell.
    SharedTarget,
};

/// The pairs that one change to the program would cure. The first is the one to show.
struct Race {
    RaceCause cause = RaceCause::NoBarrier;
    std::vector<const RacePair*> pairs;
};

std::vector<Race> groupByCause(const ProgramMap& program, const RacePairs& pairs);

Finding describeRace(const ProgramMap& program, const Race& race);

} // namespace lanescope
