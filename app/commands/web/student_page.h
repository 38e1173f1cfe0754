#pragma once

#include "core/exercise/submissions.h"

namespace lanescope {

/// Writes into the folder the page that plays a submission's smallest failing case, and gives its path. That is empty
/// if there is no such run to show. It needs a QApplication.
std::filesystem::path writeStudentPage(const std::filesystem::path& folder, const Grader& grader,
                                       const Submission& submission, const Judgement& judgement);

} // namespace lanescope
