#pragma once

#include "core/experiment/reference/arrival/inquiry.h"
#include "core/experiment/reference/fold.h"

// A term's weight is how far its loss moves a floating-point fold: its magnitude in a sum, and that of its logarithm
// in a product.

namespace lanescope::spec {

/// The roundings that a sample's result may have besides those of the operations, as from scaling or converting.
inline constexpr std::size_t spareRoundings = 4;

/// Whether a term that is lost, doubled or taken for another moves the result by more than `doubt`.
bool everyLossShows(const Fold& fold, double doubt);

/// Every term if they are few. Otherwise the first, the last, the extremes and some of each sign and size.
/// In each sample, the lightest term outweighs the rounding of all.
std::vector<Sample> samplesOf(const Fold& fold);

} // namespace lanescope::spec
