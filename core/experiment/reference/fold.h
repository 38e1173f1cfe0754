#pragma once

#include "core/experiment/plan/operators.h"

namespace lanescope::spec {

/// A reduction or a scan.
struct Fold {
    Aggregation::Kind kind = Aggregation::Kind::Reduction;
    Operator combine;
    /// Of the result's type, as `times` is.
    Array input;
    /// Each value is first multiplied by the one at the same index here.
    std::optional<Array> times;
    /// The fold starts afresh where this is not zero, and after every `segment` values.
    std::optional<Array> heads;
    std::size_t segment = 0;
    bool absolute = false;
    /// Only `run` values out of every `stride` count, from `first` on.
    std::size_t first = 0;
    std::size_t stride = 1;
    std::size_t run = 1;
    /// The most additions that any one value goes through on the device.
    std::size_t depth = SIZE_MAX;
    /// Roundings that each term may go through besides.
    std::size_t otherRoundings = 0;
};

struct RoundedVerdict : Verdict {
    /// The most that an accepted value may lack or have too much; for a product, as a share of it.
    double doubt = 0;
};

/// Integers must be exact, wrapping around as the device does. A floating-point value must be one that some order
/// of the operations, no deeper than `depth`, could give.
RoundedVerdict judgeFold(const Fold& fold, const Array& result);

} // namespace lanescope::spec
