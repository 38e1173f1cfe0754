#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// Every group of every pass was checked.
bool isComplete(const Recording& recording);

} // namespace lanescope
