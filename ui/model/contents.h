#pragma once

#include "core/recording/file/recording_file.h"

namespace lanescope {

/// The same, with a first note that says which work-groups can be stepped through.
SavedRecording withContentsNoted(SavedRecording saved);

} // namespace lanescope
