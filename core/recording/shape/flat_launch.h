#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// The length of a row, where a launch of one dimension takes a row and a column from each work-item's id, as in
/// `y = id / width` and `x = id % width`. It is zero if all traced work-items are in the first row, and tell no more.
std::optional<std::size_t> rowLengthOfIds(const Trace& trace, const ProgramMap& program, const NdRange& range);

} // namespace lanescope
