#pragma once

#include "core/recording/completeness.h"
#include "core/recording/faulty.h"

namespace lanescope {

void printVerdict(const Verdict& verdict);
/// The findings and the notes, and a last line that sums them up.
void printFindings(const Recording& recording);

} // namespace lanescope
