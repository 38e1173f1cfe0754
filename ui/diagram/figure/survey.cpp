#include "ui/diagram/figure/draft.h"

#include "core/recording/access.h"

#include <algorithm>
#include <limits>

namespace lanescope::diagram {
namespace {

/// Memory of up to this many elements is shown whole, however few work-items there are.
constexpr std::int64_t smallMemory = 40;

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
    bool written = false;
    /// A loop came back to read more of it.
    bool streamed = false;
    /// Where its first two writes took their values from.
    std::vector<std::int64_t> anchors;
    /// The frame of its first write.
    std::int64_t firstWriter = 0;
    /// Each group writes only the element that has its number.
    bool ownElements = true;
    /// Every write is to element `k * groupSize + item`, and one statement switches between values of `k`.
    bool keepsToLanes = true;
    bool alternates = false;
    std::map<SiteId, std::int64_t> halfOfSite;
};

/// Two arguments that are bound to one buffer are one memory.
void addMemory(Draft& draft, ObjectId id) {
    const Object& object = draft.program.objects[id];
    const Binding binding = id < draft.bindings.endKey() ? draft.bindings[id] : Binding{{}, object.element.bytes, id};
    std::optional<StorageIndex>& index = draft.memoryOfObject[binding.storage];
    if (!index) {
        Storage memory{.name = object.name, .space = object.space, .element = object.element, .buffer = binding.buffer};
        if (memory.element.shape == ValueType::Shape::Opaque || memory.element.bytes == 0) {
            const ScalarType scalar = binding.buffer ? draft.plan.buffers[*binding.buffer].type : ScalarType::UChar;
            memory.element = {.scalar = scalar, .bytes = static_cast<std::uint32_t>(sizeOf(scalar))};
        }
        memory.length = static_cast<std::int64_t>(binding.bytes / memory.element.bytes);
        index = draft.figure.memories.add(std::move(memory));
    }
    draft.memoryOfObject[id] = index;
}

bool onlyReads(const Draft& draft, const Event& event) {
    const Site& site = draft.program.sites[event.site];
    if (site.kind != SiteKind::Atomic || !site.writes)
        return readsMemory(site);
    const auto bringsData = [&](EventIndex source) {
        return draft.trace.events[source].carriesData && !writesMemory(draft.siteOf(source));
    };
    return site.reads && event.fault == Fault::None &&
           std::ranges::equal(draft.trace.valueOf(event, site), draft.trace.writtenBy(event, site)) &&
           std::ranges::none_of(draft.trace.valueSourcesOf(event), bringsData);
}

/// Private memory is worth showing when it holds data, or goes wrong.
bool isWorthShowing(const Draft& draft, const Event& event) {
    const auto isCollective = [&](EventIndex source) { return draft.siteOf(source).kind == SiteKind::Collective; };
    return event.carriesData || event.fault != Fault::None ||
           (draft.program.sites[event.site].kind == SiteKind::Load && event.valueLinks == 0) ||
           std::ranges::any_of(draft.trace.valueSourcesOf(event), isCollective);
}

/// A site's events in a step are treated alike, so that a row has no holes.
void markShownEvents(Draft& draft, const Step& step) {
    for (EventIndex first = step.firstEvent, end = first; first < step.endEvent; first = end) {
        while (end < step.endEvent && draft.trace.events[end].site == draft.trace.events[first].site)
            ++end;
        const SiteKind kind = draft.siteOf(first).kind;
        const std::span events(&draft.trace.events[first], end.value - first.value);
        if ((!isAccess(kind) && kind != SiteKind::Assign) ||
            std::ranges::none_of(events, [&](const Event& event) { return isWorthShowing(draft, event); }))
            continue;
        const bool reads = std::ranges::all_of(events, [&](const Event& event) { return onlyReads(draft, event); });
        for (EventIndex index = first; index < end; ++index) {
            const Event& event = draft.trace.events[index];
            if (event.fault == Fault::Wild)
                continue;
            draft.shown[index.value] = true;
            draft.reading[index.value] = reads;
            if (!draft.memoryOfObject[event.object])
                addMemory(draft, event.object);
        }
    }
}

/// The element that a write took its value from or, if that was private, the work-item.
std::int64_t anchorOf(const Draft& draft, EventIndex write) {
    Derivation derivation;
    draft.derive(write, derivation);
    for (const Origin& origin : derivation.origins) {
        const Event& event = draft.trace.events[origin.event];
        if (!origin.address && draft.program.objects[event.object].space != Space::Private)
            return std::max<std::int64_t>(draft.touchOf(event).shown, 0);
    }
    return draft.trace.events[write].item.value;
}

void noteAccess(const Draft& draft, EventIndex index, const Touch& touch, Usage& usage) {
    const Event& event = draft.trace.events[index];
    const std::int64_t group = event.group.value;
    const std::int64_t last = touch.shown + touch.count - 1;
    usage.end = std::max(usage.end, last + 1);
    usage.lead = std::max(usage.lead, -touch.shown);
    usage.lowestStride = std::max(usage.lowestStride, last / (group + 1) + 1);
    if (group > 0)
        usage.highestStride = std::min(usage.highestStride, touch.shown / group);
    for (const EventIndex source : draft.trace.addressSourcesOf(event))
        usage.addressedByData |= draft.trace.events[source].carriesData;
    if (!draft.writes(index)) {
        const auto& loops = draft.trace.steps[event.step].iterations;
        usage.streamed |= std::ranges::any_of(loops, [](const auto& loop) { return loop.second > 0; });
        return;
    }
    if (!std::exchange(usage.written, true))
        usage.firstWriter = draft.frameOf(event);
    usage.ownElements &= touch.shown == group;
    if (usage.anchors.size() < 2)
        usage.anchors.push_back(anchorOf(draft, index));
    usage.keepsToLanes &= touch.shown % draft.groupSize == event.item.value;
    if (usage.keepsToLanes && event.item.value == 0) {
        const std::int64_t half = touch.shown / draft.groupSize;
        usage.alternates |= usage.halfOfSite.try_emplace(event.site, half).first->second > half;
        usage.halfOfSite[event.site] = half;
    }
}

void noteStep(const Draft& draft, const Step& step, Table<StorageIndex, Usage>& usages) {
    std::map<std::pair<StorageIndex, bool>, std::int64_t> perItem;
    std::optional<std::pair<SiteId, ObjectId>> counted;
    for (EventIndex index = step.firstEvent; index < step.endEvent; ++index) {
        if (!draft.shown[index.value])
            continue;
        const Event& event = draft.trace.events[index];
        const StorageIndex memory = draft.memoryOf(event);
        const Touch touch = draft.touchOf(event);
        noteAccess(draft, index, touch, usages[memory]);
        // A load of something written in this pass finds its cell already there.
        const bool needsCell = draft.writes(index) || draft.writesSeenBy(index).empty() || draft.readsAhead(index);
        const std::pair access(event.site, event.object);
        if (needsCell && std::exchange(counted, access) != access) {
            const std::int64_t count = perItem[{memory, draft.writes(index)}] += touch.count;
            usages[memory].perItem = std::max(usages[memory].perItem, count);
        }
    }
}

/// The stride at which a buffer falls into one tile for each group, if there is one.
std::optional<std::int64_t> tileStride(const Draft& draft, const Storage& memory, const Usage& usage) {
    const auto groups = static_cast<std::int64_t>(draft.launch.range.groupCount());
    const std::int64_t whole = (memory.length + groups - 1) / groups;
    const bool scattered = usage.addressedByData && groups > 1;
    if (usage.lowestStride > usage.highestStride ||
        (scattered && (whole < usage.lowestStride || whole > usage.highestStride)))
        return std::nullopt;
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
        if (whole <= 8)
            choose(Storage::Layout::Tiled, whole);
    } else if (memory.space == Space::Local) {
        const bool doubleBuffered = usage.keepsToLanes && usage.alternates && usage.end <= 2 * draft.groupSize;
        if (!doubleBuffered && usage.end <= std::max(8 * draft.groupSize, 4 * smallMemory))
            choose(Storage::Layout::Tiled, whole <= draft.groupSize ? whole : usage.end);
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
    if (memory.layout == Storage::Layout::Shared)
        return 1;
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
    if (memory.stride == 1 && usage.written)
        memory.indent = static_cast<int>(usage.anchors.front() % width);
    else if (memory.buffer && !usage.addressedByData && spacing * memory.stride == width)
        memory.spacing = static_cast<int>(spacing);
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
        if (usages[index].lead > 0 && memory.layout != Storage::Layout::ByItem)
            memory.indent = static_cast<int>(usages[index].lead);
        else if (memory.layout == Storage::Layout::Shared)
            alignShared(draft, memory, usages[index]);
        else if (memory.layout == Storage::Layout::Tiled && memory.space != Space::Private)
            alignTiled(draft, memory, usages[index]);
        else if (memory.layout == Storage::Layout::Tiled &&
                 memory.element.lanes * memory.stride * draft.groupSize == width)
            memory.spacing = static_cast<int>(memory.element.lanes);
    }
}

} // namespace

void surveyMemories(Draft& draft) {
    draft.memoryOfObject.resize(draft.program.objects.size());
    draft.shown.resize(draft.trace.events.size());
    draft.reading.resize(draft.trace.events.size());
    for (const Step& step : draft.trace.steps)
        markShownEvents(draft, step);

    Table<StorageIndex, Usage> usages(draft.figure.memories.size());
    for (const Step& step : draft.trace.steps)
        noteStep(draft, step, usages);
    std::int64_t width = draft.groupSize;
    for (StorageIndex index; index < usages.endKey(); ++index) {
        if (draft.figure.memories[index].space == Space::Local)
            width = std::clamp(usages[index].end, width, 2 * draft.groupSize);
    }
    for (StorageIndex index; index < usages.endKey(); ++index)
        chooseLayout(draft, draft.figure.memories[index], usages[index], width * std::ssize(draft.trace.groups));
    placeColumns(draft, usages);
}

} // namespace lanescope::diagram
