#pragma once

#include "core/recording/binding.h"
#include "ui/figure/flow/figure.h"

namespace lanescope::diagram {

/// The elements that an access touches.
struct Touch {
    std::int64_t first = 0;
    std::int64_t count = 1;
    /// Where `first` is shown. An access far out of bounds is shown just beyond the end.
    std::int64_t shown = 0;
};

/// A value that goes into another: a load, or an earlier write of the same work-item.
struct Origin {
    EventIndex event;
    bool address = false;
};

/// How a value came about, seen through the operations of its statement.
struct Derivation {
    std::vector<Origin> origins;
    std::optional<SiteId> operation;
    std::optional<SiteId> collective;
};

/// A figure under construction, and what its stages hand on to each other.
struct Draft {
    Draft(const Recording& recording, PassIndex pass);

    const ProgramMap& program;
    const Plan& plan;
    const Pass& launch;
    const PassRecord& record;
    const Trace& trace;
    const Bindings bindings;
    const std::int64_t groupSize;

    Figure figure;
    Table<ObjectId, std::optional<StorageIndex>> memoryOfObject;
    /// Accesses that the figure shows: all to shared memory, and those to private memory that move data.
    std::vector<bool> shown;
    /// Shown accesses that only read. An atomic that adds zero to watch a cell is one.
    std::vector<bool> reading;
    std::vector<bool> parkedSteps;
    /// The cells that each event wrote or, for a load, may have found there from before the pass.
    Table<EventIndex, std::pair<std::uint32_t, std::uint32_t>> cellRanges;
    std::vector<CellIndex> cellsOfEvents;
    /// The rows above this one existed when each step began.
    Table<StepIndex, RowIndex> rowsBefore;

    [[nodiscard]] const Site& siteOf(EventIndex event) const { return program.sites[trace.events[event].site]; }
    [[nodiscard]] bool writes(EventIndex event) const { return shown[event.value] && !reading[event.value]; }
    [[nodiscard]] bool loads(EventIndex event) const { return reading[event.value]; }
    /// The traced writes whose values a load found.
    [[nodiscard]] std::span<const EventIndex> writesSeenBy(EventIndex load) const;
    /// Whether an atomic found what a group that ran ahead writes in a later step.
    [[nodiscard]] bool readsAhead(EventIndex load) const;
    /// Shown events only.
    [[nodiscard]] StorageIndex memoryOf(const Event& event) const;
    [[nodiscard]] int frameOf(const Event& event) const;
    [[nodiscard]] Touch touchOf(const Event& event) const;
    [[nodiscard]] std::span<const CellIndex> cellsOf(EventIndex event) const;
    /// Reuses the storage of `into`.
    void derive(EventIndex event, Derivation& into) const;
};

// The stages, in order.

/// Finds the memories, their layouts and the width of a frame.
void surveyMemories(Draft& draft);
/// Finds the steps whose private values only wait for the next row.
void chooseParkedSteps(Draft& draft);
/// Makes the rows, cells and barriers.
void placeCells(Draft& draft);
/// Makes the edges and readings.
void linkCells(Draft& draft);

/// Instead of all those, for a kernel with no trace: its buffers before and after.
void outlineUntracedPass(Draft& draft);

} // namespace lanescope::diagram
