#pragma once

#include "core/recording/recording.h"

namespace lanescope {

void printVerdict(const Verdict& verdict);
/// The findings and the notes, and a last line that sums them up.
void printFindings(const Recording& recording);

} // namespace lanescope
