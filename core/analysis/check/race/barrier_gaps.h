#pragma once

#include "core/analysis/check/race/races.h"

namespace lanescope {

/// A stretch of the program anywhere in which a barrier would separate two accesses.
struct BarrierGap {
    enum class Kind : std::uint8_t {
        /// From a statement's read to its own write.
        InStatement,
        Between,
        /// From one round of a loop, or one call of a helper, into the next.
        IntoNextRound,
    };

    Kind kind = Kind::Between;
    SiteId from;
    SiteId to;
    /// IntoNextRound.
    std::optional<LoopId> loop;
};

/// The gaps that all need a barrier for the pair's races to end.
std::vector<BarrierGap> gapsOf(const ProgramMap& program, const RacePair& pair);

/// Where one barrier would close both gaps, if anywhere.
std::optional<BarrierGap> overlapOf(const ProgramMap& program, const BarrierGap& one, const BarrierGap& other);

/// As few gaps as close those of all the pairs, in the order of the program.
std::vector<BarrierGap> fewestGapsOf(const ProgramMap& program, const Race& race);

/// Warps that ran in step would hide every race, and the code shows that it counts on them: it uses `volatile`,
/// it leaves the work to the first warp of a larger group, or it spells out several steps in place.
bool reliesOnLockstep(const ProgramMap& program, const Race& race);

} // namespace lanescope
