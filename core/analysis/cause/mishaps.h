#pragma once

#include "core/analysis/cause/trail.h"

// All trails here are of the program with watched arithmetic.

namespace lanescope {

/// An operation behind the first wrong value that overflowed, wrapped or dropped a fraction. One that the right values
/// go through as well is not blamed, nor is one that programs often mean, unless the error points to it.
std::optional<Finding> blameArithmetic(const Trail& wrong, const std::vector<Trail>& right,
                                       const WrongValues& compared);

bool hasSpecialValue(const Array& values);

/// The first cell in which a pass leaves a new NaN or infinity, and the first in which one leaves a new NaN.
std::vector<BufferCell> firstSpecialCells(const Recording& recording);

/// The operation that made the NaN or infinity in a cell from finite values.
std::optional<Finding> blameSpecialValue(const Trail& trail);

/// For a result that nothing shows to be wrong.
Clue clueOf(const Finding& finding);

} // namespace lanescope
