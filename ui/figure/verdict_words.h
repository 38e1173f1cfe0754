#pragma once

#include "core/recording/faulty.h"

#include <QString>

namespace lanescope {

/// "✓ Sum 80 verified".
QString verdictWords(const Recording& recording);

} // namespace lanescope
