#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// Every group of every pass was checked.
bool isComplete(const Recording& recording);

/// False if the kernels had to run unmodified.
bool wasGuarded(const Recording& recording);

/// The pass ran, and its trace holds every group.
bool isWhollyTraced(const Recording& recording, PassIndex pass);
bool isWhollyTraced(const Recording& recording);

/// A cell of the result that nothing wrote is right only by luck, unless a reference writes others and leaves that one.
void requireWrittenResult(Verdict& verdict, const Recording& recording, const std::optional<Recording>& reference);

} // namespace lanescope
