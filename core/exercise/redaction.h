#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// Of the files other than the answer, it keeps only the lines that were traced, since the rest may be a reference
/// kernel or a solution. No file keeps its path.
Recording redacted(Recording recording, const std::string& answerName);

} // namespace lanescope
