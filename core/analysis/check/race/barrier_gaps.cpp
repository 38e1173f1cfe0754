#include "core/analysis/check/race/barrier_gaps.h"

#include "core/analysis/check/race/suppliers.h"

#include <algorithm>

namespace lanescope {
namespace {

const Statement& statementAt(const ProgramMap& program, SiteId site) {
    return program.statements[program.sites[site].statement];
}

/// Sites are numbered in the order they run only within a function.
bool inOneFunction(const ProgramMap& program, SiteId one, SiteId other) {
    return statementAt(program, one).function == statementAt(program, other).function;
}

bool leavesLoop(const ProgramMap& program, const BarrierGap& gap, std::optional<LoopId> loop) {
    const auto isInside = [&](SiteId site) { return std::ranges::count(statementAt(program, site).loops, loop) > 0; };
    return gap.kind == BarrierGap::Kind::Between && inOneFunction(program, gap.from, gap.to) && isInside(gap.from) &&
           !isInside(gap.to);
}

} // namespace

std::vector<BarrierGap> gapsOf(const ProgramMap& program, const RacePair& pair) {
    using Kind = BarrierGap::Kind;
    const auto [first, second] = pair.sitesInOrder();
    const std::optional<LoopId> loop = loopAround(program, first, second);
    std::vector<BarrierGap> gaps;
    if (inOneFunction(program, first, second) && first >= second) {
        return {{Kind::IntoNextRound, first, second, loop}};
    }
    if (program.sites[first].statement != program.sites[second].statement) {
        if (pair.sequence.clashesInOneRound || pair.sequence.needsDetail || !loop) {
            gaps.push_back({Kind::Between, first, second});
        }
    } else if (pair.sequence.clashesInOneRound) {
        gaps.push_back(
            {program.sites[first].kind == SiteKind::Load ? Kind::InStatement : Kind::Between, first, second});
    }
    if (pair.sequence.alternates()) {
        gaps.push_back({Kind::IntoNextRound, second, first, loop});
    }
    return gaps;
}

std::optional<BarrierGap> overlapOf(const ProgramMap& program, const BarrierGap& one, const BarrierGap& other) {
    if (leavesLoop(program, one, other.loop) || leavesLoop(program, other, one.loop)) {
        return one.loop ? one : other;
    }
    if (one.kind != other.kind || one.loop != other.loop || !inOneFunction(program, one.from, other.from) ||
        !inOneFunction(program, one.to, other.to)) {
        return std::nullopt;
    }
    const BarrierGap both{one.kind, std::max(one.from, other.from), std::min(one.to, other.to), one.loop};
    const auto shareStatement = [&](SiteId left, SiteId right) {
        return program.sites[left].statement == program.sites[right].statement;
    };
    const bool isSame = shareStatement(one.from, other.from) && shareStatement(one.to, other.to);
    const bool hasRoom = one.kind == BarrierGap::Kind::IntoNextRound || !inOneFunction(program, both.from, both.to) ||
                         (both.from < both.to && !shareStatement(both.from, both.to));
    return isSame || hasRoom ? std::optional(both) : std::nullopt;
}

std::vector<BarrierGap> fewestGapsOf(const ProgramMap& program, const Race& race) {
    std::vector<BarrierGap> gaps;
    for (const RacePair* pair : race.pairs) {
        std::ranges::copy(gapsOf(program, *pair), std::back_inserter(gaps));
    }
    // The ends of loops go first, since their place is fixed. Then the gaps that end soonest, as in any such covering.
    std::ranges::sort(gaps, {}, [](const BarrierGap& gap) { return std::tuple(!gap.loop, gap.to, gap.from); });
    std::vector<BarrierGap> fewest;
    for (const BarrierGap& gap : gaps) {
        const auto narrows = [&](BarrierGap& chosen) {
            const auto overlap = overlapOf(program, chosen, gap);
            chosen = overlap.value_or(chosen);
            return overlap.has_value();
        };
        if (std::none_of(fewest.begin(), fewest.end(), narrows)) {
            fewest.push_back(gap);
        }
    }
    std::ranges::sort(fewest, {}, &BarrierGap::from);
    return fewest;
}

bool reliesOnLockstep(const ProgramMap& program, const Race& race) {
    const auto all = [&](auto test) { return std::ranges::all_of(race.pairs, test); };
    const auto isVolatile = [&](const RacePair* pair) {
        return program.sites[pair->earlier.site].isVolatile || program.sites[pair->later.site].isVolatile;
    };
    const auto isLastWarp = [](const RacePair* pair) {
        return pair->withinFirstWarp && pair->range.groupSize() > lockstepWidth;
    };
    const auto inPlace =
        std::ranges::count(fewestGapsOf(program, race), BarrierGap::Kind::InStatement, &BarrierGap::kind);
    return all([](const RacePair* pair) { return pair->withinWarps; }) &&
           (all(isVolatile) || all(isLastWarp) || inPlace > 1);
}

} // namespace lanescope
