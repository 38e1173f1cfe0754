#pragma once

#include "core/recording/timeline.h"

#include <functional>

namespace lanescope {

/// A position in each of two lists. One is absent where the other has no partner.
using Pairing = std::array<std::optional<std::size_t>, 2>;

/// Sets two lists side by side, each in its order, with as many equal pairs as can be. What lies between those is
/// paired from the start. Lists too long for that are paired by position.
std::vector<Pairing> alignLists(std::span<const std::string> left, std::span<const std::string> right);

/// Where each of two runs stands.
using PairedStop = std::array<Position, 2>;

/// The stops of two runs that step together. Passes of the same kernel start together, and the side that ends its pass
/// first, or has no such pass, waits. Neither side ever goes back or leaves a stop out.
std::vector<PairedStop> pairStops(const Recording& left, const Timeline& leftTimeline, const Recording& right,
                                  const Timeline& rightTimeline);

} // namespace lanescope
