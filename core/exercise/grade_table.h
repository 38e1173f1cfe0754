#pragma once

#include "core/exercise/submissions.h"

namespace lanescope {

/// CSV with a heading and a line for each grade. No name or message in it is a formula or a number to a spreadsheet.
std::string gradeTable(const std::vector<Grade>& grades);

} // namespace lanescope
