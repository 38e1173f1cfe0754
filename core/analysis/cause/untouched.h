#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// Which inputs no work-item read, and which cells of the result none wrote. Nothing is said of the end of a buffer
/// whose length `isGuessed`, or without footprints.
std::vector<Clue> findUntouched(const Recording& recording, const std::function<bool(const Buffer&)>& isGuessed);

/// Whether the kernels read only a part of some input, as far as the footprints tell.
bool leavesInputsUnread(const Recording& recording);

/// Those that were the last to write an element of a buffer.
std::set<SiteId> sitesWriting(const Recording& recording, BufferIndex buffer);

} // namespace lanescope
