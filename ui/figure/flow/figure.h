#pragma once

#include "core/recording/recording.h"

#include <limits>

namespace lanescope::diagram {

using StorageIndex = Index<struct StorageTag>;
using RowIndex = Index<struct RowTag>;
using CellIndex = Index<struct CellTag>;

/// A buffer, an array or a variable, and the rule that gives its elements their columns.
struct Storage {
    enum class Layout : std::uint8_t {
        /// Each group has `stride` elements of its own, which stand in its frame.
        Tiled,
        /// One run of elements that groups share.
        Shared,
        /// Too large to show whole: a row holds only what one step touched, in the columns of the work-items.
        ByItem,
    };

    std::string name;
    Space space = Space::Global;
    ValueType element;
    std::optional<BufferIndex> buffer;
    /// In elements. For private memory, those of one work-item.
    std::int64_t length = 0;

    Layout layout = Layout::Tiled;
    /// Tiled: elements per group, or per work-item if private. Shared: elements shown. ByItem: columns per work-item.
    std::int64_t stride = 1;
    /// Columns left free before the first element: of each frame if Tiled, of the figure if Shared.
    int indent = 0;
    /// Columns from one element to the next, so that each stands under what it is made from.
    int spacing = 1;
    /// Its elements belong to no group in particular, so its rows have no gaps between frames.
    bool seamless = false;

    std::vector<RowIndex> rows;
    /// Ordered by column, then by age.
    std::vector<CellIndex> history;
};

/// One value of one element. Later rows of its memory carry it on, until a newer cell takes its column.
struct Cell {
    enum class Content : std::uint8_t { Value, Unset, OutOfBounds };

    StorageIndex memory;
    RowIndex row;
    int column = 0;
    /// The element, or the work-item if it is a private variable.
    std::int64_t index = 0;
    /// The write that made it, or the access that strayed to it. Absent for what was there before the pass.
    std::optional<EventIndex> event;
    /// The step that writes it or, if it comes from a group that ran ahead, receives it.
    StepIndex step;
    std::uint32_t firstByte = 0;
    Content content = Content::Value;
    bool written = false;
    /// A private value on its way to the cell at `row` and `column`. It waits above that cell and takes no row.
    bool parked = false;
    /// The last step that uses it, and the lowest row that it is read from.
    StepIndex lastUse;
    RowIndex lastRead;
    /// The row in which a newer value takes its place.
    std::optional<RowIndex> replaced;
    /// What made the value, if not a plain copy.
    std::optional<SiteId> operation;
};

/// A cell as one row shows it.
struct Spot {
    CellIndex cell;
    RowIndex row;

    auto operator<=>(const Spot&) const = default;
};

struct Edge {
    Spot from;
    CellIndex to;
    /// The load or atomic that fetched the value, which knows what the device really read.
    std::optional<EventIndex> load;
    /// It chose where the value goes or comes from, and did not supply it.
    bool address = false;
    /// See Reading::stale.
    bool stale = false;
};

struct Reading {
    Spot spot;
    EventIndex event;
    /// For a value that a condition tested: whether the condition held.
    std::optional<bool> outcome;
    /// On the device it came before the write that its row shows, and found the older value.
    bool stale = false;
};

struct Row {
    StorageIndex memory;
    /// The first step that writes it or, for a source, reads it.
    StepIndex step;
    /// It shows values that no row above has made: those from before the pass, unless they are `received`.
    bool source = false;
    /// Its step finds values that groups which ran ahead write in later steps.
    bool received = false;
    /// A sub-group or work-group function that the row's values pass through.
    std::optional<SiteId> collective;
    /// The edges that end in it.
    std::vector<Edge> edges;
    /// The most columns that one of them crosses.
    int reach = 0;
    /// Values are combined, or wait, on their way into it.
    bool hasJunctions = false;
    /// Its statement makes other rows too.
    bool repeats = false;
    /// Characters in the longest line of its own cells.
    int longestText = 1;
    /// The range of its own finite values.
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
};

struct Barrier {
    StepIndex step;
    /// How many rows lie above it.
    std::size_t rowsAbove = 0;
    /// Values wait above it for the next row, so it is drawn close to that row.
    bool late = false;
    /// How many barriers lie directly before it.
    int rank = 0;
};

/// What a step does to the figure.
struct Action {
    /// The row that it works on, or the nearest one before it.
    RowIndex row;
    std::vector<Reading> readings;
    std::vector<CellIndex> writes;
};

/// A loop with too many iterations to show them all.
struct LongLoop {
    /// The first row of each iteration, then the row after the loop.
    std::vector<RowIndex> starts;
};

/// The data flow of one pass, in columns and rows. Frame `f` has the `frameColumns` columns from `f * frameColumns`.
struct Figure {
    PassIndex pass;
    /// One frame for each. Empty if the kernel was not traced.
    std::vector<GroupIndex> groups;
    int frameColumns = 1;
    /// Shared memory may reach beyond the last frame.
    int columns = 1;
    /// The frames enclose these rows.
    RowIndex firstFramedRow;
    RowIndex endFramedRow;

    Table<StorageIndex, Storage> memories;
    Table<RowIndex, Row> rows;
    Table<CellIndex, Cell> cells;
    Table<StepIndex, Action> actions;
    std::vector<Barrier> barriers;
    std::vector<LongLoop> longLoops;
    /// Ascending by step.
    std::vector<CellIndex> parked;
    /// For each event, the first cell that it wrote.
    Table<EventIndex, std::optional<CellIndex>> writtenCells;
    std::vector<std::byte> bytes;
    /// Characters in the longest line of a cell.
    int longestText = 1;

    [[nodiscard]] const Storage& memoryOf(RowIndex row) const { return memories[rows[row].memory]; }
    [[nodiscard]] std::span<const std::byte> valueOf(const Cell& cell) const {
        return {bytes.data() + cell.firstByte, memories[cell.memory].element.bytes};
    }

    /// Whether a row has anything to show while the steps from `toCome` on have not run.
    [[nodiscard]] bool isReached(RowIndex row, StepIndex toCome) const {
        return (rows[row].source && !rows[row].received) || rows[row].step < toCome || actions.empty();
    }
    /// The newest cell that a row has in a column, leaving out those that steps from `before` on make.
    [[nodiscard]] std::optional<CellIndex> cellAt(RowIndex row, int column, StepIndex before) const;
    /// The lowest row above `reader` that shows a cell, or else the cell's own row.
    [[nodiscard]] Spot spotAbove(CellIndex cell, RowIndex reader) const;
    /// Where an event of a step wrote or read.
    [[nodiscard]] std::optional<Spot> spotOf(EventIndex event, StepIndex step) const;
};

/// Later than any step.
inline constexpr StepIndex afterAllSteps{~std::uint32_t{0}};

Figure buildFigure(const Recording& recording, PassIndex pass);

} // namespace lanescope::diagram
