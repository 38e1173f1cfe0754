#pragma once

#include "ui/figure/grid/sheet.h"

#include <map>

namespace lanescope::diagram::grid {

/// What a work-group has done up to some step.
struct Counts {
    std::size_t globalReads = 0;
    std::size_t constantReads = 0;
    std::size_t localReads = 0;
    /// How often a value from global memory, or a copy of one, went into a result.
    std::size_t uses = 0;
};

/// What one work-group works on in a pass. It knows nothing of pixels or of the current step.
struct Board {
    /// The group must be traced.
    Board(const Recording& recording, const DataFlow& flow, GroupIndex group);

    GroupIndex group;
    std::uint32_t slot = 0;
    ItemGrid items;
    Table<StorageIndex, Sheet> sheets;
    /// The buffer that the group writes last.
    std::optional<StorageIndex> result;
    /// About how many letters its longest statement has, once the cells in it are named.
    int longestStatement = 0;
    /// After each step.
    Table<StepIndex, Counts> counts;
    /// For each value that the group made by copying, the value in a buffer that it began as.
    Table<ValueIndex, std::optional<ValueIndex>> origins;

    /// Whether it is in memory that the group can reach.
    [[nodiscard]] bool shows(const DataFlow& flow, const Value& value) const;
    /// As its sheet's footprint counts.
    [[nodiscard]] Place placeOf(const DataFlow& flow, const Value& value) const;
    /// The first element of a cell, with no content. Nothing beyond the end of the memory.
    [[nodiscard]] std::optional<Value> elementAt(const DataFlow& flow, const Sheet& sheet, const Place& place) const;
    /// The group whose work lies at a place of a buffer, judging by where this group's does.
    [[nodiscard]] GroupIndex groupAt(const NdRange& range, const Sheet& sheet, const Place& place) const;
};

/// The value goes on unchanged.
bool isCopy(const DataFlow& flow, const Dependency& dependency);

/// Of the traced groups, one that does the most, on values that vary, near the middle of the launch.
GroupIndex typicalGroupOf(const Recording& recording, PassIndex pass);

/// Whether a pass is better told in space than in time.
bool suitsGrid(const Recording& recording, const DataFlow& flow);

} // namespace lanescope::diagram::grid
