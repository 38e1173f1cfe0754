#pragma once

#include "core/recording/folds/fold.h"

namespace lanescope {

/// Every run of steps that may fold, with its rule. They come in no order, have no parents, and may cross.
std::vector<Fold> foldExtents(const Recording& recording);

} // namespace lanescope
