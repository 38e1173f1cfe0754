#pragma once

#include "ui/figure/rows/figure.h"
#include "ui/panels/buffers/buffer_rows.h"

namespace lanescope {

/// The values in a figure's cells that another run of the same pass lacks, or gave other bits. Ascending. Nothing if
/// the two figures show different work-groups.
std::vector<diagram::ValueIndex> differingCells(const diagram::Figure& figure, const diagram::Figure& other);

/// Pairs of rows, one for each device, of the buffers that differ after a pass.
std::vector<BufferRow> differingBuffers(const Recording& first, const Recording& second, PassIndex pass);

} // namespace lanescope
