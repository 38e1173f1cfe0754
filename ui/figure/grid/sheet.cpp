#include "ui/figure/grid/sheet.h"

#include "core/recording/shape/shapes.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lanescope::diagram::grid {
namespace {

constexpr int widestLens = 72;
constexpr int mostSlicesInLens = 8;

/// A short run is one row, a mask is a square, and the rest has rows of a power of two.
Place wrappedExtent(int cells) {
    const int root = static_cast<int>(std::lround(std::sqrt(cells)));
    const int columns = root * root == cells && cells % 2 == 1 ? root
                        : cells <= 12                          ? std::max(cells, 1)
                                      : std::max(8, static_cast<int>(std::bit_ceil(static_cast<unsigned>(root))));
    return {columns, std::max(1, (cells + columns - 1) / columns), 1};
}

} // namespace

Sheet sheetOf(const Recording& recording, const DataFlow& flow, StorageIndex memory) {
    const Storage& storage = flow.memories[memory];
    Sheet sheet{.memory = memory, .space = storage.space, .type = storage.element};
    if (storage.length > 1) {
        const ArrayShape shape = shapeOf(recording, flow.pass, storage.object);
        const std::size_t cellBytes = shape.channels * sizeOf(storage.element.scalar);
        const std::size_t rowBytes = shape.columns() * cellBytes;
        if (storage.element.lanes == 1 && storage.element.fields.empty() && cellBytes > storage.element.bytes) {
            sheet.perCell = static_cast<int>(shape.channels);
            sheet.type.lanes = static_cast<std::uint32_t>(shape.channels);
            sheet.type.bytes = static_cast<std::uint32_t>(cellBytes);
        }
        sheet.isWrapped = !shape.isGrid() || rowBytes % sheet.type.bytes != 0;
        sheet.extent = sheet.isWrapped ? wrappedExtent(static_cast<int>(storage.length / sheet.perCell))
                                       : Place{static_cast<int>(rowBytes / sheet.type.bytes),
                                               static_cast<int>(shape.rows()), static_cast<int>(shape.slices())};
    }
    sheet.isImage = std::ranges::any_of(recording.plan.passes[flow.pass].arguments, [&](const PassArgument& argument) {
        const auto* image = std::get_if<ImageArgument>(&argument);
        return image != nullptr && image->buffer == storage.buffer;
    });
    sheet.bounds.size = sheet.extent;
    return sheet;
}

Place Sheet::plain(Place place) const {
    for (const Axis axis : axes) {
        place[axis] += wraps[axis] && place[axis] < 0 ? extent[axis] : 0;
    }
    return place;
}

Place Sheet::wrapped(Place place) const {
    for (const Axis axis : axes) {
        place[axis] -= wraps[axis] && 2 * place[axis] >= extent[axis] ? extent[axis] : 0;
    }
    return place;
}

/// It holds all that the group touches, unless that is much more than any one step does.
Place Sheet::lensSize() const {
    int reach = 4;
    int depth = 1;
    for (const Visit& visit : visits) {
        reach = std::max({reach, visit.region.size[Across], visit.region.size[Down]});
        depth = std::max(depth, visit.region.size[Deep]);
    }
    reach = reach > widestLens ? 16 : reach;
    const auto along = [&](Axis axis) { return footprint.size[axis] <= reach + 8 ? footprint.size[axis] : reach; };
    return {along(Across), along(Down),
            footprint.size[Deep] <= mostSlicesInLens ? footprint.size[Deep] : std::min(depth, mostSlicesInLens)};
}

/// It turns by whole pages, so that it stands still for as many steps as it can.
Region Sheet::lensOn(const Region& wanted, const Region& home) const {
    Region lens = home;
    const Region& limits = isShared() ? footprint : bounds;
    for (const Axis axis : axes) {
        const int size = lens.size[axis];
        int& first = lens.first[axis];
        first += size * static_cast<int>(std::floor(static_cast<double>(wanted.first[axis] - first) / size));
        first = wanted.end(axis) > lens.end(axis) ? wanted.first[axis] : first;
        first = std::clamp(first, limits.first[axis], limits.end(axis) - size);
    }
    return lens;
}

} // namespace lanescope::diagram::grid
