#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// The headline and the remarks, a line each.
std::string verdictText(const Verdict& verdict);
/// The findings and the notes, and a last line that sums them up.
void printFindings(const Recording& recording);

} // namespace lanescope
