#pragma once

#include "ui/figure/flow/lighting.h"

#include <limits>

namespace lanescope::diagram {

using RowIndex = Index<struct RowTag>;
using CellIndex = Index<struct CellTag>;

/// How one memory's elements get their columns, and the rows that show it.
struct Band {
    enum class Kind : std::uint8_t {
        /// Each group has `stride` elements of its own, which stand in its frame.
        Tiled,
        /// One run of elements that groups share.
        Shared,
        /// A row holds only what one step touched, in the columns of the work-items.
        ByItem,
    };

    Kind kind = Kind::Shared;
    /// Tiled: elements per group, or per work-item if private. Shared: elements shown. ByItem: columns per work-item.
    std::int64_t stride = 1;
    /// Columns left free before the first element: of each frame if Tiled, of the figure if Shared.
    std::int64_t indent = 0;
    /// Columns from one element to the next.
    std::int64_t spacing = 1;
    /// Its elements belong to no group in particular, so its rows have no gaps between frames.
    bool seamless = false;
    /// Data chooses its elements or atomics count in them, as with bins. All of them are shown, with their indices.
    bool isIndexedByData = false;

    std::vector<RowIndex> rows;
    /// Ordered by column, then by age.
    std::vector<CellIndex> history;

    [[nodiscard]] bool isByItem() const { return kind == Kind::ByItem; }
};

/// A value in its place. Later rows of its memory carry it on, until a newer cell takes its column.
struct Cell {
    ValueIndex value;
    RowIndex row;
    int column = 0;
    /// A private value on its way to the cell at `row` and `column`. It waits above that cell and takes no row.
    bool parked = false;
    /// The last step that uses it, and the lowest row that it is read from.
    StepIndex lastUse;
    RowIndex lastRead;
    /// The row in which a newer value takes its place.
    std::optional<RowIndex> replaced;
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
    DependencyIndex dependency;
    /// As its dependency, or it leads to a parked value that is only an address.
    bool address = false;
    /// See SpotReading::stale.
    bool stale = false;
};

struct SpotReading : Reading {
    Spot spot;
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
    /// The most of them that run side by side between two columns, of those that supply values.
    int bundle = 0;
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

/// Where a step's action is.
struct RowAction {
    /// The row that it works on, or the nearest one before it.
    RowIndex row;
    std::vector<SpotReading> readings;
    std::vector<CellIndex> writes;
};

/// A loop with too many iterations to show them all.
struct LongLoop {
    /// The first row of each iteration, then the row after the loop.
    std::vector<RowIndex> starts;
};

/// The flow of one pass in columns and rows. Each traced group has a frame, and frame `f` has the `frameColumns`
/// columns from `f * frameColumns`.
struct Figure {
    DataFlow flow;
    int frameColumns = 1;
    /// Shared memory may reach beyond the last frame.
    int columns = 1;
    /// The frames enclose these rows.
    RowIndex firstFramedRow;
    RowIndex endFramedRow;

    Table<StorageIndex, Band> bands;
    Table<RowIndex, Row> rows;
    Table<CellIndex, Cell> cells;
    Table<StepIndex, RowAction> actions;
    std::vector<Barrier> barriers;
    std::vector<LongLoop> longLoops;
    /// Ascending by step.
    std::vector<CellIndex> parked;
    /// The first cell that shows each value.
    Table<ValueIndex, std::optional<CellIndex>> cellOf;
    /// Characters in the longest line of a cell.
    int longestText = 1;

    [[nodiscard]] const Storage& memoryOf(RowIndex row) const { return flow.memories[rows[row].memory]; }
    [[nodiscard]] const Band& bandOf(RowIndex row) const { return bands[rows[row].memory]; }
    [[nodiscard]] const Value& valueOf(CellIndex cell) const { return flow.values[cells[cell].value]; }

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

/// The lit cells in their own rows and in those that they are read from. Ascending.
std::vector<Spot> litSpotsOf(const Figure& figure, const Lighting& lighting);

} // namespace lanescope::diagram
