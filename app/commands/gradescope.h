#pragma once

#include "core/exercise/submissions.h"

namespace lanescope {

/// The text of Gradescope's results.json, with a test for each case.
std::string gradescopeResults(const Grade& grade, const std::vector<ExerciseCase>& cases);

} // namespace lanescope
