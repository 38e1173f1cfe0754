#include "ui/figure/flow/usage.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Memory of up to this many elements is shown whole, however few work-items there are.
constexpr std::int64_t smallMemory = 40;

/// The stride at which a buffer falls into one tile for each group, if there is one.
std::optional<std::int64_t> tileStride(const Draft& draft, const Storage& memory, const Usage& usage) {
    const auto groups = static_cast<std::int64_t>(draft.launch.range.groupCount());
    const std::int64_t whole = (memory.length + groups - 1) / groups;
    const bool scattered = usage.addressedByData && groups > 1;
    if (usage.lowestStride > usage.highestStride ||
        (scattered && (whole < usage.lowestStride || whole > usage.highestStride))) {
        return std::nullopt;
    }
    // Elements that no work-item touches are worth seeing when they are input that the kernel misses.
    const bool showWhole = !usage.written && whole <= usage.highestStride && memory.buffer &&
                           draft.plan.buffers[*memory.buffer].isInput && memory.length <= smallMemory;
    // Blocks that are only partly used still start where their groups do.
    const bool inBlocks =
        groups > 1 && usage.lowestStride > 1 && whole == draft.groupSize && whole <= usage.highestStride;
    const std::int64_t stride = std::max(usage.lowestStride, showWhole || scattered || inBlocks ? whole : 1);
    return stride <= std::max(4 * draft.groupSize, smallMemory) ? std::optional(stride) : std::nullopt;
}

/// `columns` is how many columns the frames have in any case.
void chooseLayout(const Draft& draft, Storage& memory, const Usage& usage, std::int64_t columns) {
    const std::int64_t whole = std::max(memory.length, usage.end);
    const auto choose = [&](Storage::Layout layout, std::int64_t stride) {
        memory.layout = layout;
        memory.stride = stride;
    };
    choose(Storage::Layout::ByItem, usage.perItem);
    if (memory.space == Space::Private) {
        if (whole <= 8) {
            choose(Storage::Layout::Tiled, whole);
        }
    } else if (memory.space == Space::Local) {
        const bool doubleBuffered = usage.keepsToLanes && usage.alternates && usage.end <= 2 * draft.groupSize;
        if (!doubleBuffered && usage.end <= std::max(8 * draft.groupSize, 4 * smallMemory)) {
            choose(Storage::Layout::Tiled, whole <= draft.groupSize ? whole : usage.end);
        }
    } else if (const auto stride = memory.buffer ? tileStride(draft, memory, usage) : std::nullopt) {
        choose(Storage::Layout::Tiled, *stride);
    } else if (!usage.addressedByData && ((usage.streamed && !usage.written && usage.end > columns) ||
                                          (draft.launch.range.dimensions > 1 && usage.end > smallMemory))) {
        // A loop's slabs and a matrix's blocks read best under the work-items that touch them.
        return;
    } else if (const std::int64_t limit = std::max(2 * columns, smallMemory); usage.end <= limit) {
        choose(Storage::Layout::Shared, whole <= std::max(columns, usage.written ? 0 : limit) ? whole : usage.end);
    }
}

std::int64_t columnsInFrame(const Draft& draft, const Storage& memory) {
    if (memory.layout == Storage::Layout::Shared) {
        return 1;
    }
    const bool perItem = memory.layout == Storage::Layout::ByItem || memory.space == Space::Private;
    return memory.stride * (perItem ? draft.groupSize : 1);
}

void alignShared(const Draft& draft, Storage& memory, const Usage& usage) {
    const std::int64_t width = draft.figure.frameColumns;
    const std::int64_t frames = std::ssize(draft.figure.groups);
    if (memory.stride == 1 && usage.anchors.size() == 1) {
        memory.indent = static_cast<int>(usage.firstWriter * width + usage.anchors.front() % width);
    } else if (memory.stride == frames && !usage.addressedByData && usage.ownElements) {
        memory.spacing = static_cast<int>(width);
    } else {
        // A few shared elements stand in the middle, or under the first frame if the middle is out of sight.
        const std::int64_t span = width * frames <= smallMemory ? width * frames : width;
        const bool narrow = 2 * memory.stride <= span;
        memory.seamless = narrow && span > width;
        memory.indent = narrow ? static_cast<int>((span - memory.stride) / 2) : 0;
    }
}

void alignTiled(const Draft& draft, Storage& memory, const Usage& usage) {
    const std::int64_t width = draft.figure.frameColumns;
    const std::int64_t spacing = memory.element.lanes > 1 ? memory.element.lanes
                                 : usage.written          ? usage.anchors.back() - usage.anchors.front()
                                                          : 1;
    if (memory.stride == 1 && usage.written) {
        memory.indent = static_cast<int>(usage.anchors.front() % width);
    } else if (memory.buffer && !usage.addressedByData && spacing * memory.stride == width) {
        memory.spacing = static_cast<int>(spacing);
    }
}

void placeColumns(Draft& draft, const Table<StorageIndex, Usage>& usages) {
    Figure& figure = draft.figure;
    const auto frames = static_cast<std::int64_t>(figure.groups.size());
    std::int64_t width = 1;
    std::int64_t shared = 0;
    for (StorageIndex index; index < figure.memories.endKey(); ++index) {
        const Storage& memory = figure.memories[index];
        const std::int64_t lead = usages[index].lead;
        width = std::max(width, columnsInFrame(draft, memory) + (memory.layout == Storage::Layout::Tiled ? lead : 0));
        shared = std::max(shared, memory.layout == Storage::Layout::Shared ? memory.stride + lead : 0);
    }
    width = std::max(width, std::min(draft.groupSize, std::max<std::int64_t>((shared + frames - 1) / frames, 8)));
    figure.frameColumns = static_cast<int>(width);
    figure.columns = static_cast<int>(std::max(width * frames, shared));

    for (StorageIndex index; index < figure.memories.endKey(); ++index) {
        Storage& memory = figure.memories[index];
        if (usages[index].lead > 0 && memory.layout != Storage::Layout::ByItem) {
            memory.indent = static_cast<int>(usages[index].lead);
        } else if (memory.layout == Storage::Layout::Shared) {
            alignShared(draft, memory, usages[index]);
        } else if (memory.layout == Storage::Layout::Tiled && memory.space != Space::Private) {
            alignTiled(draft, memory, usages[index]);
        } else if (memory.layout == Storage::Layout::Tiled &&
                   memory.element.lanes * memory.stride * draft.groupSize == width) {
            memory.spacing = static_cast<int>(memory.element.lanes);
        }
    }
}

} // namespace

void arrangeColumns(Draft& draft, const Table<StorageIndex, Usage>& usages) {
    std::int64_t width = draft.groupSize;
    for (StorageIndex index; index < usages.endKey(); ++index) {
        if (draft.figure.memories[index].space == Space::Local) {
            width = std::clamp(usages[index].end, width, 2 * draft.groupSize);
        }
    }
    for (StorageIndex index; index < usages.endKey(); ++index) {
        chooseLayout(draft, draft.figure.memories[index], usages[index], width * std::ssize(draft.trace.groups));
    }
    placeColumns(draft, usages);
}

} // namespace lanescope::diagram
