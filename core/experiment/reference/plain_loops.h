#pragma once

#include "core/experiment/reference/fold.h"

/// The loops that a programmer would write for one core. Each gives its median time in microseconds.
namespace lanescope::spec {

/// Takes only the fold's kind, operator and input into account.
double timeFold(const Fold& fold);

/// `flags` is a UChar array that says which values are kept.
double timeSelection(const Array& values, const Array& flags);

/// The values are integers. Those outside the bins are not counted.
double timeHistogram(const Array& values, std::size_t bins);

} // namespace lanescope::spec
