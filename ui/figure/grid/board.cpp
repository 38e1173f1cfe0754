#include "ui/figure/grid/board.h"

#include "core/recording/shape/shapes.h"
#include "ui/figure/flow/value_text.h"

#include <cmath>

namespace lanescope::diagram::grid {
namespace {

/// What strays further from a memory than this is shown in the first row beyond it.
constexpr int strayRows = 3;
/// Of each group, for how varied its values are.
constexpr std::size_t eventsSampled = 8192;

/// Whether the launch's first dimension runs down a buffer, as it does in the result of a transpose.
bool runsDown(const Board& board, const NdRange& range, const Sheet& sheet) {
    const Place id =
        Region{{}, {static_cast<int>(range.groupCounts()[0]), static_cast<int>(range.groupCounts()[1]), 1}}.at(
            static_cast<int>(board.group.value));
    const auto missBy = [&](Axis axis, std::size_t dimension) {
        const bool isShared = sheet.side == (axis == Across ? Side::Left : Side::Above);
        const double middle = (sheet.footprint.first[axis] + sheet.footprint.size[axis] / 2.0) / sheet.extent[axis];
        return isShared
                   ? 0
                   : std::abs(middle - (id[dimension] + 0.5) / static_cast<double>(range.groupCounts()[dimension]));
    };
    const double straight = missBy(Across, 0) + missBy(Down, 1);
    const double crossed = missBy(Across, 1) + missBy(Down, 0);
    return std::abs(straight - crossed) < 1e-9 ? board.items.isSwapped : crossed < straight;
}

/// It finds its way through several buffers by the indices in them, as in a sparse matrix or a graph. In rows, the
/// edges would come from too far above to be seen.
bool followsIndices(const DataFlow& flow) {
    constexpr std::ptrdiff_t manyBuffers = 4;
    const auto isBuffer = [](const Storage& memory) { return memory.buffer.has_value(); };
    if (std::ranges::count_if(flow.memories, isBuffer) <= manyBuffers) {
        return false;
    }
    std::vector<bool> isRead(flow.memories.size());
    for (const Action& action : flow.actions) {
        for (const Reading& reading : action.readings) {
            const Value& value = flow.values[reading.value];
            if (value.origin == Value::Origin::Older && isBuffer(flow.memories[value.memory])) {
                isRead[value.memory.value] = true;
            }
        }
    }
    return std::count(isRead.begin(), isRead.end(), true) >= manyBuffers &&
           std::ranges::any_of(flow.dependencies, &Dependency::address);
}

} // namespace

bool Board::shows(const DataFlow& flow, const Value& value) const {
    const Sheet& sheet = sheets[value.memory];
    return sheet.isShared() || value.owner / (sheet.space == Space::Private ? flow.groupSize : 1) == slot;
}

Place Board::placeOf(const DataFlow& flow, const Value& value) const {
    const Sheet& sheet = sheets[value.memory];
    const auto cell = static_cast<int>(std::clamp<std::int64_t>(value.index / sheet.perCell, -(1 << 30), 1 << 30));
    if (sheet.space == Space::Private) {
        const Place inner = Region{{}, sheet.block}.at(std::clamp(cell, 0, countOf(sheet.block) - 1));
        const Place outer = items.placeOf(ItemIndex(value.owner % flow.groupSize));
        return {outer[Across] * sheet.block[Across] + inner[Across], outer[Down] * sheet.block[Down] + inner[Down],
                outer[Deep]};
    }
    const int columns = sheet.extent[Across];
    const auto near = [](int rows) { return rows < strayRows ? rows : 0; };
    if (value.index < 0) {
        const int before = -1 - std::min(cell, -1);
        return sheet.wrapped({columns - 1 - before % columns, -1 - near(before / columns), 0});
    }
    if (cell >= countOf(sheet.extent)) {
        return sheet.wrapped({cell % columns, sheet.extent[Down] + near((cell - countOf(sheet.extent)) / columns),
                              sheet.extent[Deep] - 1});
    }
    return sheet.wrapped(Region{{}, sheet.extent}.at(cell));
}

std::optional<Value> Board::elementAt(const DataFlow& flow, const Sheet& sheet, const Place& place) const {
    const Region whole{{}, sheet.extent};
    const Place plain = sheet.plain(place);
    if (!whole.contains(plain)) {
        return std::nullopt;
    }
    Value element{sheet.memory, sheet.space == Space::Local ? slot : 0, whole.numberOf(plain)};
    if (sheet.space == Space::Private) {
        const Place& block = sheet.block;
        const ItemIndex item = items.itemAt({plain[Across] / block[Across], plain[Down] / block[Down], plain[Deep]});
        if (item.value >= flow.groupSize) {
            return std::nullopt;
        }
        element.owner = slot * flow.groupSize + item.value;
        element.index = plain[Down] % block[Down] * block[Across] + plain[Across] % block[Across];
    }
    element.index *= sheet.perCell;
    return element.index + sheet.perCell <= flow.memories[sheet.memory].length ? std::optional(element) : std::nullopt;
}

GroupIndex Board::groupAt(const NdRange& range, const Sheet& sheet, const Place& place) const {
    const Extent groups = range.groupCounts();
    const Region launch{{}, {static_cast<int>(groups[0]), static_cast<int>(groups[1]), static_cast<int>(groups[2])}};
    Place id = launch.at(static_cast<int>(group.value));
    const auto choose = [&](std::size_t dimension, int position, int extent) {
        const std::size_t perItem = (extent + range.global[dimension] - 1) / range.global[dimension];
        id[dimension] =
            std::min(position / static_cast<int>(perItem * range.local[dimension]), launch.size[dimension] - 1);
    };
    if (range.dimensions == 1 || sheet.isWrapped) {
        const std::int64_t cells = countOf(sheet.extent);
        return GroupIndex(Region{{}, sheet.extent}.numberOf(place) * range.groupCount() / cells);
    }
    const bool isCrossed = runsDown(*this, range, sheet);
    if (sheet.side != Side::Left) {
        choose(isCrossed ? 1 : 0, place[Across], sheet.extent[Across]);
    }
    if (sheet.side != Side::Above) {
        choose(isCrossed ? 0 : 1, place[Down], sheet.extent[Down]);
    }
    if (sheet.extent[Deep] > 1) {
        choose(2, place[Deep], sheet.extent[Deep]);
    }
    return GroupIndex(launch.numberOf(id));
}

/// A conversion is no operation to the flow, and may hide one.
bool isCopy(const DataFlow& flow, const Dependency& dependency) {
    const Value& from = flow.values[dependency.from];
    const Value& to = flow.values[dependency.to];
    return !dependency.address && !to.operation && !to.collective &&
           (from.content != Value::Content::Known || to.strays() ||
            std::ranges::equal(flow.bytesOf(from), flow.bytesOf(to)) ||
            magnitudeOf(flow, from) == magnitudeOf(flow, to));
}

GroupIndex typicalGroupOf(const Recording& recording, PassIndex pass) {
    const Trace& trace = *recording.passes[pass].trace;
    const Extent counts = recording.plan.passes[pass].range.groupCounts();
    std::vector<std::size_t> events(trace.groups.size());
    std::vector<std::set<std::size_t>> values(trace.groups.size());
    for (const Event& event : trace.events) {
        const std::size_t slot = trace.slotOf(event.group).value_or(0);
        if (++events[slot] < eventsSampled && event.carriesData) {
            const std::span<const std::byte> bytes = trace.valueOf(event, recording.program->sites[event.site]);
            values[slot].insert(
                std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
        }
    }
    // Groups on an edge may do a little more, to keep within it, and are not the ones to learn from.
    const std::size_t plenty = events.empty() ? 0 : std::ranges::max(events) * 9 / 10;
    std::size_t variety = 0;
    for (std::size_t slot = 0; slot < events.size(); ++slot) {
        variety = std::max(variety, events[slot] < plenty ? 0 : values[slot].size() * 2 / 3);
    }
    const auto oddness = [&](GroupIndex group) {
        std::size_t distance = 0;
        for (std::size_t rest = group.value; const std::size_t count : counts) {
            distance += std::max(rest % count, count / 2) - std::min(rest % count, count / 2);
            rest /= count;
        }
        const std::size_t slot = trace.slotOf(group).value_or(0);
        return std::tuple(events[slot] < plenty, values[slot].size() < variety, distance);
    };
    return trace.groups.empty() ? GroupIndex() : std::ranges::min(trace.groups, {}, oddness);
}

/// A photograph that is only summed or counted is still a list, so one dimension needs two memories with rows.
bool suitsGrid(const Recording& recording, const DataFlow& flow) {
    const NdRange& range = recording.plan.passes[flow.pass].range;
    const auto hasRows = [&](const Storage& memory) {
        return memory.buffer && shapeOf(recording, flow.pass, memory.object).isGrid();
    };
    return !flow.groups.empty() && !flow.memories.empty() &&
           (range.global[1] * range.global[2] > 1 || std::ranges::count_if(flow.memories, hasRows) > 1 ||
            followsIndices(flow));
}

} // namespace lanescope::diagram::grid
