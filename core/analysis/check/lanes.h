#pragma once

#include "core/analysis/check/access_checker.h"

namespace lanescope {

/// Checks the lanes that the work-items of one group or sub-group, from `first` on, ask a broadcast or shuffle for.
/// One that has not come to it asks for nothing.
void checkLanes(PassState& state, const Witness& first, std::span<const std::optional<std::uint32_t>> asked);

} // namespace lanescope
