#pragma once

#include "core/program/program_map.h"

namespace lanescope {

/// Lanescope words everything as OpenCL does. This gives a text as a user of the language would say it.
std::string inWordsOf(Language language, std::string text);

} // namespace lanescope
