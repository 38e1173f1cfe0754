#pragma once

#include "core/base/files.h"
#include "core/data/input.h"

namespace lanescope {

/// Reads NumPy's format, in row order whatever the file's order. A complex number gives its two parts, and a
/// column may be chosen from a matrix by its position.
ShapedArray readNpy(const FileInput& file, const InputRules& rules);

/// The shape must be that of all the values.
void writeNpy(const Array& array, const ArrayShape& shape, const ByteSink& write);

} // namespace lanescope
