#pragma once

#include "ui/figure/flow/flow.h"
#include "ui/figure/grid/region.h"
#include "ui/figure/grid/shading.h"

namespace lanescope::diagram::grid {

/// Where the work-items of a group stand: as the results that they write do.
struct ItemGrid {
    /// As the launch counts them. A long group of one dimension is wrapped.
    Region ids;
    /// The first id runs down, and the second across.
    bool isSwapped = false;

    [[nodiscard]] Place turned(const Place& place) const {
        return isSwapped ? Place{place[Down], place[Across], place[Deep]} : place;
    }
    [[nodiscard]] Place extent() const { return turned(ids.size); }
    [[nodiscard]] Place placeOf(ItemIndex item) const { return turned(ids.at(static_cast<int>(item.value))); }
    [[nodiscard]] ItemIndex itemAt(const Place& place) const { return ItemIndex(ids.numberOf(turned(place))); }
};

/// Where an operand stands from the result: left if each row of work-items shares it, above if each column does.
enum class Side : std::uint8_t { None, Left, Above };

/// The part of a sheet that a step touches.
struct Visit {
    StepIndex step;
    Region region;
};

/// One memory as rows and columns of cells, and what one work-group does with it.
struct Sheet {
    StorageIndex memory;
    Space space = Space::Global;
    /// For private memory, that of one work-item. The work-items' blocks then stand as they do themselves.
    Place block{1, 1, 1};
    Place extent{1, 1, 1};
    /// Elements in a cell: more than one where the kernel takes a pixel's colours one by one.
    int perCell = 1;
    /// What a cell holds.
    ValueType type;
    /// It has one dimension, and its rows are only a way to fit it in.
    bool isWrapped = false;
    /// The kernel takes it as an image.
    bool isImage = false;

    /// Its cells, and the rows beyond either end that accesses stray to.
    Region bounds;
    /// Along these axes the group reaches round the edge, so the far half counts from minus one downwards.
    std::array<bool, 3> wraps{};
    /// Empty if the group leaves it alone.
    Region footprint;
    /// By rising step.
    std::vector<Visit> visits;
    /// For each work-item, the cells that it reads or, if the group reads none, writes. Private memory has none.
    std::vector<Region> homes;
    /// If each work-item reads a window around a cell of its own, those cells. The rest is the halo.
    Region core;
    /// For each cell of a small buffer, whether the group touches it.
    std::vector<bool> touched;
    std::optional<StepIndex> firstRead;
    std::optional<StepIndex> firstWrite;
    std::optional<StepIndex> lastWrite;

    /// It is a result that has only been cleared, so its zeros are no values until the group is done with it.
    bool startsBlank = false;
    Side side = Side::None;
    /// The buffer whose values it holds copies of.
    std::optional<StorageIndex> source;
    /// The local array through which the group takes all that it uses of this buffer.
    std::optional<StorageIndex> stage;
    Shading shading;
    int longestText = 1;

    [[nodiscard]] bool isShared() const { return space == Space::Global || space == Space::Constant; }
    /// The place as it is counted in `bounds`, and as it is in `footprint`.
    [[nodiscard]] Place plain(Place place) const;
    [[nodiscard]] Place wrapped(Place place) const;
    /// How many cells a lens for the whole group has.
    [[nodiscard]] Place lensSize() const;
    /// What a lens that rests at `home` shows to have `wanted` in sight.
    [[nodiscard]] Region lensOn(const Region& wanted, const Region& home) const;
};

/// With its geometry alone.
Sheet sheetOf(const Recording& recording, const DataFlow& flow, StorageIndex memory);

} // namespace lanescope::diagram::grid
