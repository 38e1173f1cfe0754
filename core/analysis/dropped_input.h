#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// Whether lineage may explain a recording: its result is wrong, it should be a reduction or a scan, and nothing
/// else was found.
bool needsLineage(const Recording& recording);

/// Which inputs never reach the first wrong output, or reach it twice. Finds nothing unless every group of every
/// pass is traced.
std::vector<Finding> findDroppedInputs(const Recording& recording);

} // namespace lanescope
