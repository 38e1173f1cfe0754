#pragma once

#include "core/analysis/cost/hardware.h"
#include "ui/figure/flow/flow.h"

#include <QString>

#include <map>

namespace lanescope::diagram {

/// What an overlay says of one access.
struct CostMark {
    /// The warp, bank or sector, or how many atomics meet.
    std::uint64_t number = 0;
    /// Its warp diverges, its bank conflicts, its request takes more sectors than it need, or its atomics queue.
    bool isCostly = false;
};

struct CostMarks {
    /// For the line under the caption: "no bank conflicts". Empty if the step gives nothing to say.
    QString remark;
    /// For each access of the step that the overlay is about.
    std::map<std::pair<EventIndex, ValueIndex>, CostMark> accesses;
};

CostMarks markCosts(const Recording& recording, const DataFlow& flow, StepIndex step, const CostView& view);

/// The bank or the sector that a value starts in, if the overlay divides its kind of memory into those.
std::optional<std::uint64_t> regionOf(const DataFlow& flow, const Value& value, const CostView& view);

} // namespace lanescope::diagram
