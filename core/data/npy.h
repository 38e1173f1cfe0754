#pragma once

#include "core/base/files.h"
#include "core/data/input.h"

namespace lanescope {

/// Reads NumPy's format, in row order whatever the file's order. A complex number gives its two parts, and a
/// column may be chosen from a matrix by its position.
Array readNpy(const FileInput& file, const InputRules& rules);

void writeNpy(const Array& array, const ByteSink& write);

} // namespace lanescope
