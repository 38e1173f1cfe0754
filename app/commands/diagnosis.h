#pragma once

#include "core/recording/completeness.h"

namespace lanescope {

/// There are findings, or the result is wrong.
bool isFaulty(const Recording& recording);

void printVerdict(const Verdict& verdict);
/// The findings and the notes, and a last line that sums them up.
void printFindings(const Recording& recording);

} // namespace lanescope
