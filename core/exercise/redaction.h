#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// Of the files other than the answer and those that Lanescope supplies, it keeps only the lines that were traced.
/// The rest may be a reference kernel or a solution. No file keeps its path.
Recording redacted(Recording recording, const std::string& answerName);

} // namespace lanescope
