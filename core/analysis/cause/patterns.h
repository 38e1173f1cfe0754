#pragma once

#include "core/analysis/cause/wrong_values.h"

namespace lanescope {

/// Where the wrong values lie, and how they stand to the expected ones. Gives nothing for a result of one value.
std::optional<Clue> describeWrongCells(const WrongValues& compared);

/// A sentence on what the wrong values have in common, or nothing: "They are the expected values, transposed."
std::string describeLikeness(const WrongValues& compared);

} // namespace lanescope
