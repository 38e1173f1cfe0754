#include "core/engine/coverage.h"

#include "core/device/launch_limits.h"

#include <algorithm>

namespace lanescope {
namespace {

/// A pass's share of an allowance for the whole run, within bounds.
std::size_t shareOf(std::size_t allowance, const Plan& plan, std::size_t least, std::size_t most) {
    return std::clamp(allowance / std::max<std::size_t>(plan.passes.size(), 1), least, most);
}

std::size_t groupsToDraw(const NdRange& range, const Plan& plan) {
    constexpr std::size_t fewGroups = 8;
    const std::size_t wholeItems = shareOf(std::size_t{1} << 17, plan, 256, 4096);
    if (range.itemCount() <= wholeItems) {
        return range.groupCount();
    }
    return std::clamp<std::size_t>(wholeItems / 4 / range.groupSize(), 1, fewGroups);
}

std::size_t usualFirstGroup(const NdRange& range, std::size_t drawn) {
    return range.global[1] * range.global[2] == 1 ? 0 : innerGroup(range.groupCounts(), drawn);
}

} // namespace

std::size_t innerGroup(const Extent& counts, std::size_t drawn) {
    const std::size_t inner = (counts[2] / 2 * counts[1] + counts[1] * 3 / 8) * counts[0] + counts[0] * 9 / 16;
    return std::min(inner, counts[0] * counts[1] * counts[2] - drawn);
}

Coverage checkingCoverage(const Plan& plan, OtherGroups others) {
    return {.traced = Table<PassIndex, GroupRange>(plan.passes.size()), .others = others};
}

Coverage guardingCoverage(const Plan& plan) {
    Coverage coverage = checkingCoverage(plan, OtherGroups::CheckFirst);
    coverage.checkedItems = 4096;
    return coverage;
}

Coverage rerunCoverage(const Plan& plan) {
    // Guards alone take a build of their own, which lasts longer than checking a short run again.
    constexpr std::size_t shortBuffer = std::size_t{1} << 14;
    Coverage coverage = checkingCoverage(plan, OtherGroups::CheckFirst);
    coverage.checkedItems = longestBuffer(plan) > shortBuffer ? 0 : coverage.checkedItems;
    return coverage;
}

Coverage pictureCoverage(const Plan& plan, OtherGroups others, const std::map<PassIndex, GroupIndex>& firstGroups) {
    Coverage coverage{.traceWords = shareOf(std::size_t{1} << 24, plan, std::size_t{1} << 16, std::size_t{1} << 20),
                      .others = others};
    for (PassIndex pass; pass < plan.passes.endKey(); ++pass) {
        const NdRange& range = plan.passes[pass].range;
        const auto wanted = firstGroups.find(pass);
        const std::size_t first = wanted == firstGroups.end()
                                      ? usualFirstGroup(range, groupsToDraw(range, plan))
                                      : std::min<std::size_t>(wanted->second.value, range.groupCount() - 1);
        coverage.traced.add({first, std::min(groupsToDraw(range, plan), range.groupCount() - first)});
    }
    return coverage;
}

Coverage countingCoverage(const Plan& plan) {
    Coverage coverage = pictureCoverage(plan, OtherGroups::CheckFirst);
    coverage.checkedItems = 0;
    coverage.traceWords = shareOf(std::size_t{1} << 25, plan, std::size_t{1} << 18, std::size_t{1} << 24);
    for (GroupRange& traced : coverage.traced) {
        traced.count = std::min<std::size_t>(traced.count, 2);
    }
    return coverage;
}

std::optional<Coverage> lineageCoverage(const Plan& plan) {
    Coverage coverage{.traceWords = shareOf(std::size_t{1} << 26, plan, 0, std::size_t{1} << 24),
                      .others = OtherGroups::CheckFirst};
    std::size_t items = 0;
    for (const Pass& pass : plan.passes) {
        coverage.traced.add({0, pass.range.groupCount()});
        items += pass.range.itemCount();
    }
    return items <= mostItemsForLineage ? std::optional(std::move(coverage)) : std::nullopt;
}

} // namespace lanescope
