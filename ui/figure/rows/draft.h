#pragma once

#include "ui/figure/rows/figure.h"

#include <limits>
#include <map>

namespace lanescope::diagram {

/// How a pass uses one memory.
struct Usage {
    /// One more than the highest element touched.
    std::int64_t end = 0;
    /// How many elements before the first it strays to.
    std::int64_t lead = 0;
    /// The strides at which each group keeps to a tile of its own.
    std::int64_t lowestStride = 1;
    std::int64_t highestStride = std::numeric_limits<std::int64_t>::max();
    /// The most elements that one work-item reads, or writes, in one step.
    std::int64_t perItem = 1;
    bool addressedByData = false;
    bool countedByAtomics = false;
    /// A loop came back to read more of it.
    bool streamed = false;
    /// An atomic looked at it and found a value from before the pass.
    bool watched = false;
    /// For its first two writes: the element that each took its value from or, if that was private, the work-item.
    std::vector<std::int64_t> anchors;
    /// The frame of its first write.
    std::int64_t firstWriter = 0;
    /// Every write is to element `k * groupSize + item`, and one statement switches between values of `k`.
    bool keepsToLanes = true;
    bool alternates = false;
    std::map<SiteId, std::int64_t> halfOfSite;

    [[nodiscard]] bool isWritten() const { return !anchors.empty(); }
};

/// A figure under construction, and what its stages hand on to each other.
struct Draft {
    Draft(const Recording& recording, Figure& made)
        : program(*recording.program), plan(recording.plan), range(plan.passes[made.flow.pass].range),
          record(recording.passes[made.flow.pass]), trace(*record.trace), figure(made), flow(made.flow),
          groupSize(flow.groupSize) {}

    const ProgramMap& program;
    const Plan& plan;
    const NdRange& range;
    const PassRecord& record;
    const Trace& trace;
    Figure& figure;
    DataFlow& flow;
    const std::int64_t groupSize;

    Table<StorageIndex, Usage> usages;
    std::vector<bool> parkedSteps;
    /// The rows above this one existed when each step began to write.
    Table<StepIndex, RowIndex> rowsBefore;
    /// The cells in which later steps show a value of a ByItem band again.
    std::map<std::pair<ValueIndex, StepIndex>, CellIndex> copies;
};

// The stages, in order. Each file begins with its rules.

void surveyUsage(Draft& draft);
/// Makes the bands, and gives the frames their width.
void arrangeColumns(Draft& draft);
/// Finds the steps whose private values only wait for the next row.
void chooseParkedSteps(Draft& draft);
/// Makes the rows, cells and barriers.
void placeCells(Draft& draft);
/// Makes the edges and readings.
void linkCells(Draft& draft);

/// Instead of all those, for a kernel with no trace: a row for each buffer.
void placeBuffers(Draft& draft);

} // namespace lanescope::diagram
