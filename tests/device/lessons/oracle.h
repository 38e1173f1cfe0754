#pragma once

#include "tests/device/lessons/trial.h"

/// What each lesson and exercise must give, worked out with the standard library and none of the product's verifier.
namespace lanescope::oracle {

/// Empty if the result is right.
std::string mistakeIn(const Array& result, const Trial& trial, const Scalars& input);

} // namespace lanescope::oracle
