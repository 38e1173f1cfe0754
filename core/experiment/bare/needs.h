#pragma once

#include "core/experiment/bare/guess.h"
#include "core/program/plan.h"

namespace lanescope::bare {

/// What a launch assumed: "16 work-items in groups of 8; n = 16; in has 16 elements and bins 256; in is sorted".
std::string describeLaunch(const Guess& guess, const KernelSignature& kernel, const Plan& plan);

} // namespace lanescope::bare
