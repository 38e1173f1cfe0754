#pragma once

#include "ui/figure/flow/figure.h"
#include "ui/panels/buffers/buffer_rows.h"

namespace lanescope {

/// The cells of a figure that another run of the same pass lacks, or gave other bits. Nothing if the two figures
/// show different work-groups.
std::vector<diagram::CellIndex> differingCells(const diagram::Figure& figure, const diagram::Figure& other);

/// Pairs of rows, one for each device, of the buffers that differ after a pass.
std::vector<BufferRow> differingBuffers(const Recording& first, const Recording& second, PassIndex pass);

} // namespace lanescope
