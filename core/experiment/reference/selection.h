#pragma once

#include "core/program/verdict.h"

namespace lanescope::spec {

/// The values whose UChar flag is set, in their order; `withRest` puts the others after them.
Array selected(const Array& values, const Array& flags, bool withRest);

/// The lowest and the highest value, passing over NaN; zeros if there are none.
std::pair<Scalar, Scalar> extremesOf(const Array& values);

/// Values outside the bins are not counted.
Array histogramOf(const Array& values, std::size_t bins);

/// The result must be the first index of the largest value, with NaN below all others; for no values, nothing.
Verdict judgeArgmax(const Array& values, const Array& result);

} // namespace lanescope::spec
