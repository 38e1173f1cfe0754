#pragma once

#include "core/device/messages.h"

namespace lanescope {

/// Traces nothing.
Coverage checkingCoverage(const Plan& plan, OtherGroups others);

/// Checks enough to find the races and unset values that every group has. The other groups only run with guards.
Coverage guardingCoverage(const Plan& plan);

/// For kernels that have been checked, and run again for their result alone.
Coverage rerunCoverage(const Plan& plan);

/// The first of some groups to draw of a matrix or an image. Its corner is a special case, and on the diagonal rows
/// cannot be told from columns.
std::size_t innerGroup(const Extent& counts, std::size_t drawn);

/// Traces small launches whole, and a few groups of large ones: those from `firstGroups` on, or else the first.
Coverage pictureCoverage(const Plan& plan, OtherGroups others, const std::map<PassIndex, GroupIndex>& firstGroups = {});

/// Traces a few groups of each pass, even if they are long, and only guards the others.
Coverage countingCoverage(const Plan& plan);

inline constexpr std::size_t mostItemsForLineage = std::size_t{1} << 17;

/// Traces every group, if the plan has no more than `mostItemsForLineage` work-items.
std::optional<Coverage> lineageCoverage(const Plan& plan);

} // namespace lanescope
