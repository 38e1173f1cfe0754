#pragma once

#include "core/recording/file/intake.h"
#include "core/recording/file/recording_file.h"

// What follows a file's header; docs/commands.md describes it. All of these throw FileFault. The readers validate the
// launches, and each pass before they read the next, so that nonsense cannot pile up.

namespace lanescope {

void writeContents(Compressor& stream, const SavedRecording& saved);
SavedRecording readContents(Intake& intake);

/// Format 1 stored the fields of its day in order, without names.
SavedRecording readFormat1(Intake& intake);

} // namespace lanescope
