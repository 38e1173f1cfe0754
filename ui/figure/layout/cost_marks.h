#pragma once

#include "core/analysis/cost/hardware.h"
#include "ui/figure/flow/figure.h"

#include <QString>

namespace lanescope::diagram {

/// What an overlay says of a cell that the current step touches.
struct CostMark {
    RowIndex row;
    int column = 0;
    /// The warp, bank or sector, or how many atomics meet.
    std::uint64_t number = 0;
    /// Its warp diverges, its bank conflicts, its request takes more sectors than it need, or its atomics queue.
    bool isCostly = false;
    bool isWritten = false;
};

struct CostMarks {
    /// For the line under the caption: "no bank conflicts". Empty if the step gives nothing to say.
    QString remark;
    /// At most one for each cell.
    std::vector<CostMark> cells;
};

CostMarks markCosts(const Recording& recording, const Figure& figure, StepIndex step, const CostView& view);

/// The bank or the sector that a cell starts in, if the overlay divides its kind of memory into those.
std::optional<std::uint64_t> regionOf(const Figure& figure, const Cell& cell, const CostView& view);

} // namespace lanescope::diagram
