#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

/// A function applied to each value x of the input. All of these have the result's type.
struct Elementwise {
    /// square, scale (a × x), shift (x + a), clip (to a..b), sqrt, inverse_sqrt, fill (a); or add, subtract, multiply,
    /// divide, with the value at the same index of `second`.
    Text function;
    Array input;
    std::optional<Array> second;
    Scalar a;
    Scalar b;
};

Verdict judgeMap(const Elementwise& map, const Array& result);

} // namespace lanescope::spec
