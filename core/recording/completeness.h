#pragma once

#include "core/recording/recording.h"

namespace lanescope {

bool checkedEveryGroup(const Recording& recording);

/// Every group of every pass was checked, and no note tells of anything that was not.
bool isComplete(const Recording& recording);

/// False if the kernels had to run unmodified.
bool wasGuarded(const Recording& recording);
/// Some groups were checked, but not all.
bool leftGroupsOut(const Recording& recording);

/// The pass ran, and its trace holds every group.
bool isWhollyTraced(const Recording& recording, PassIndex pass);
bool isWhollyTraced(const Recording& recording);

} // namespace lanescope
