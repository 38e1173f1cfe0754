// The rules for columns:
// 1. Local and private memory are Tiled, and so is a buffer of which each group has a tile. Other buffers are Shared.
// 2. A memory is shown ByItem instead if it is too wide, or if it has no tiles and the work-items go through it in
//    turns: a loop's slabs, a matrix's blocks, or the halves of a double buffer.
// 3. A band shows the elements that the pass touches. It shows all of them if they fit the frames anyway, or if they
//    are a few inputs, which the kernel might miss.
// 4. A band that is narrower than its room stands under what it is made from or, if groups share it, in the middle.
#include "ui/figure/rows/draft.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// So many columns are fine however few work-items there are.
constexpr std::int64_t fewColumns = 40;
/// The most columns for each work-item: in a tile of a buffer, and in local or private memory.
constexpr std::int64_t widestTile = 4;
constexpr std::int64_t widestOwnMemory = 8;
/// A frame has room for its name and this many work-items, even if they write one element.
constexpr std::int64_t narrowestFrame = 8;

/// Rule 3, where `all` and `touched` count the elements of one frame or of the whole band.
std::int64_t elementsShown(const Storage& memory, const Usage& usage, std::int64_t all, std::int64_t touched,
                           std::int64_t room) {
    const bool isFewInputs = !usage.isWritten() && memory.length <= fewColumns;
    return all <= room || isFewInputs ? std::max(all, touched) : touched;
}

/// The stride at which a buffer falls into one tile for each group, if there is one.
std::optional<std::int64_t> tileStride(const Draft& draft, const Storage& memory, const Usage& usage) {
    const auto groups = static_cast<std::int64_t>(draft.range.groupCount());
    const std::int64_t share = (memory.length + groups - 1) / groups;
    std::int64_t stride = usage.lowestStride;
    if (usage.addressedByData && groups > 1) {
        // Addresses that come from data keep to any other tiles only by chance.
        stride = std::max(stride, share);
    } else if (const bool isGroupsResult = stride == 1 && usage.isWritten();
               share <= usage.highestStride && !isGroupsResult) {
        stride = elementsShown(memory, usage, share, stride, draft.groupSize);
    }
    const std::int64_t widest = std::max(widestTile * draft.groupSize, fewColumns);
    return stride <= std::min(usage.highestStride, widest) ? std::optional(stride) : std::nullopt;
}

/// Rule 2. `room` is how many columns the frames have in any case.
bool isTakenInTurns(const Draft& draft, const Storage& memory, const Usage& usage, std::int64_t room) {
    if (memory.space == Space::Local) {
        return usage.keepsToLanes && usage.alternates && usage.end <= 2 * draft.groupSize;
    }
    const bool inSlabs = usage.streamed && !usage.isWritten() && usage.end > room;
    const bool inBlocks = draft.range.dimensions > 1 && usage.end > fewColumns;
    return !usage.addressedByData && (inSlabs || inBlocks);
}

Band bandFor(const Draft& draft, const Storage& memory, const Usage& usage, std::int64_t room) {
    Band byItem{Band::Kind::ByItem, usage.perItem};
    if (memory.space == Space::Private) {
        const std::int64_t all = std::max(memory.length, usage.end);
        return all <= widestOwnMemory ? Band{Band::Kind::Tiled, all} : byItem;
    }
    if (const auto stride = memory.buffer ? tileStride(draft, memory, usage) : std::nullopt) {
        return {Band::Kind::Tiled, *stride};
    }
    const bool isLocal = memory.space == Space::Local;
    const std::int64_t widest =
        isLocal ? std::max(widestOwnMemory * draft.groupSize, 4 * fewColumns) : std::max(2 * room, fewColumns);
    if (usage.end > widest || isTakenInTurns(draft, memory, usage, room)) {
        return byItem;
    }
    return {isLocal ? Band::Kind::Tiled : Band::Kind::Shared,
            elementsShown(memory, usage, memory.length, usage.end, isLocal ? draft.groupSize : room)};
}

/// The columns that a band needs in each frame or, if it is Shared, in all.
std::int64_t widthOf(const Draft& draft, StorageIndex index) {
    const Band& band = draft.figure.bands[index];
    const bool perItem = band.isByItem() || draft.flow.memories[index].space == Space::Private;
    return band.stride * (perItem ? draft.groupSize : 1) + (band.isByItem() ? 0 : draft.usages[index].lead);
}

/// Rule 4.
void align(Draft& draft, StorageIndex index) {
    const Storage& memory = draft.flow.memories[index];
    const Usage& usage = draft.usages[index];
    Band& band = draft.figure.bands[index];
    const std::int64_t width = draft.figure.frameColumns;
    const std::int64_t frames = std::ssize(draft.flow.groups);
    const bool isShared = band.kind == Band::Kind::Shared;
    if (usage.lead > 0) {
        band.indent = usage.lead;
    } else if (band.stride == 1 && memory.space != Space::Private &&
               (isShared ? usage.anchors.size() == 1 : usage.isWritten())) {
        band.indent = (isShared ? usage.firstWriter * width : 0) + usage.anchors.front() % width;
    } else if (!isShared) {
        const std::int64_t apart = memory.element.lanes > 1             ? memory.element.lanes
                                   : memory.buffer && usage.isWritten() ? usage.anchors.back() - usage.anchors.front()
                                                                        : 1;
        band.spacing = !usage.addressedByData && apart * widthOf(draft, index) == width ? apart : 1;
    } else if (band.stride == frames && !usage.addressedByData) {
        band.spacing = width;
    } else if (const std::int64_t span = width * frames <= fewColumns ? width * frames : width;
               2 * band.stride <= span) {
        // If the middle of the figure is out of sight, that of the first frame serves.
        band.seamless = span > width;
        band.indent = (span - band.stride) / 2;
    }
}

} // namespace

void arrangeColumns(Draft& draft) {
    Figure& figure = draft.figure;
    const std::int64_t frames = std::ssize(draft.flow.groups);
    std::int64_t room = draft.groupSize;
    for (StorageIndex index; index < figure.bands.endKey(); ++index) {
        if (draft.flow.memories[index].space == Space::Local) {
            room = std::clamp(draft.usages[index].end, room, 2 * draft.groupSize);
        }
    }

    std::int64_t width = 1;
    std::int64_t shared = 0;
    for (StorageIndex index; index < figure.bands.endKey(); ++index) {
        figure.bands[index] = bandFor(draft, draft.flow.memories[index], draft.usages[index], room * frames);
        figure.bands[index].isIndexedByData =
            draft.usages[index].addressedByData || draft.usages[index].countedByAtomics;
        std::int64_t& widest = figure.bands[index].kind == Band::Kind::Shared ? shared : width;
        widest = std::max(widest, widthOf(draft, index));
    }
    width = std::max(width, std::min(draft.groupSize, std::max((shared + frames - 1) / frames, narrowestFrame)));
    figure.frameColumns = static_cast<int>(width);
    figure.columns = static_cast<int>(std::max(width * frames, shared));

    for (StorageIndex index; index < figure.bands.endKey(); ++index) {
        if (!figure.bands[index].isByItem()) {
            align(draft, index);
        }
    }
}

} // namespace lanescope::diagram
