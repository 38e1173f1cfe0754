#pragma once

#include "core/analysis/cost/turns.h"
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

/// What an overlay says of one warp: "divergent", "2 turns".
struct WarpMark {
    QString words;
    bool isCostly = false;
};

struct CostMarks {
    /// For the line under the caption: "no bank conflicts". Empty if the step gives nothing to say.
    QString remark;
    /// For each access of the step that the overlay is about.
    std::map<std::pair<EventIndex, ValueIndex>, CostMark> accesses;
    /// Whether each work-item takes part, numbered through all traced groups. Empty at the start of a pass.
    std::vector<bool> working;
    /// By the group's slot and the warp, for those that take part.
    std::map<std::pair<std::size_t, std::size_t>, WarpMark> warps;
    Turns turns;
    /// The remark depends on the warps and the banks.
    bool assumesHardware = false;
};

CostMarks markCosts(const Recording& recording, const DataFlow& flow, StepIndex step, const CostView& view);

/// As CostMarks::working.
std::vector<bool> itemsAtWork(const DataFlow& flow, const Trace& trace, StepIndex step);

/// The bank or the sector that a value starts in, if the overlay divides its kind of memory into those.
std::optional<std::uint64_t> regionOf(const DataFlow& flow, const Value& value, const CostView& view);

} // namespace lanescope::diagram
