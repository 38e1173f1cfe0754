#pragma once

#include "core/data/input.h"

namespace lanescope {

/// Each value depends only on the seed and its position: every platform gives the same input, and a longer
/// input extends a shorter one.
Array generate(const GeneratedInput& input, const InputRules& rules);

} // namespace lanescope
