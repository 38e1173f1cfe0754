#pragma once

#include "core/program/source.h"

namespace lanescope::spec {

/// The supplied file that defines `keep`. Throws InputError for a condition that C would misread.
SourceFile conditionFile(const std::string& condition);

} // namespace lanescope::spec
