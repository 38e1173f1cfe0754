#pragma once

#include "core/data/input.h"
#include "core/data/text/layout.h"

namespace lanescope {

/// Reads the layout's column of a table, on all cores if it is long.
Array readColumn(const NumberText& source, const TextLayout& layout, const InputRules& rules);

} // namespace lanescope
