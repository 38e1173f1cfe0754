#include "core/recording/shape/pitch.h"

#include <algorithm>

// Every distance that an address moves by could be the length of a row: `A[row * K + tile * 16 + x]` moves by 1, 16 and
// K. Each is weighed by what speaks for it, and the heaviest is the pitch.

namespace lanescope {
namespace {

/// The kernel is told the number.
constexpr int weightOfArgument = 5;
/// What a work-group touches lies in runs so far apart.
constexpr int weightOfRuns = 4;
/// Each work-item has a block of rows in a tile, and a loop goes down them.
constexpr int weightOfOwnRows = 4;
/// One row of work-items is so far from the next.
constexpr int weightOfItems = 3;
/// But they may only be counting through the memory together, as in `tile[y * get_local_size(0) + x]`.
constexpr int weightOfCountingItems = 2;
constexpr int weightOfLoop = 1;
/// The last row is whole.
constexpr int weightOfWholeRows = 2;

/// The strides that an access has with the work-item's ids, from the shortest.
std::vector<AddressStep> itemStridesOf(const Walk& walk) {
    std::vector<AddressStep> strides;
    std::ranges::copy_if(walk.byItem, std::back_inserter(strides), [](AddressStep each) { return each.length > 0; });
    std::ranges::sort(strides, {}, &AddressStep::length);
    return strides;
}

/// The loop's stride lies between that of another loop and that of the only id that the access moves with.
bool walksOwnRows(const Walk& walk, AddressStep loop) {
    const auto items = itemStridesOf(walk);
    return items.size() == 1 && items[0].length > loop.length &&
           std::ranges::any_of(walk.byLoop,
                               [&](AddressStep other) { return other.length > 0 && other.length < loop.length; });
}

class PitchFinder {
public:
    PitchFinder(const WalkedMemory& memory, const LaunchSizes& launch)
        : m_memory(memory), m_launch(launch), m_range(launch.range) {}

    [[nodiscard]] ArrayShape find() const {
        std::size_t pitch = 0;
        int heaviest = weightOfItems - 1;
        for (const auto& [candidate, weight] : candidates()) {
            const bool isTold = isBuffer() && m_launch.arguments.contains(candidate / channelsFor(candidate));
            const int total =
                weight + (isTold ? weightOfArgument : 0) + (m_memory.length % candidate == 0 ? weightOfWholeRows : 0);
            if (total > heaviest && isPossible(candidate)) {
                pitch = candidate;
                heaviest = total;
            }
        }
        pitch = pitch != 0 ? pitch : pitchOfOneRow();
        if (pitch == 0) {
            return {};
        }
        const std::size_t channels = channelsFor(pitch);
        ArrayShape shape{{1, pitch / channels}, channels};
        if (const std::size_t rows = rowsOfSlice(pitch); rows != 0) {
            shape.extents.insert(shape.extents.begin() + 1, rows);
        }
        return shape.covering(m_memory.length);
    }

private:
    [[nodiscard]] bool isBuffer() const { return m_memory.space == Space::Global || m_memory.space == Space::Constant; }

    [[nodiscard]] std::map<std::size_t, int> candidates() const {
        std::map<std::size_t, int> weights;
        const auto propose = [&](std::size_t length, int weight) {
            weights[length] = std::max(weights[length], weight);
        };
        for (const Walk& walk : m_memory.walks.accesses) {
            const auto strides = itemStridesOf(walk);
            if (!strides.empty()) {
                const AddressStep row = strides[strides.size() > 1 ? 1 : 0];
                const bool counts = strides.size() > 1 && row.length == strides[0].length * m_range.local[0];
                const bool isExact = std::ranges::all_of(strides, &AddressStep::isExact);
                propose(row.length, !isExact ? 0 : counts ? weightOfCountingItems : weightOfItems);
            }
            for (const AddressStep& stride : walk.byLoop) {
                propose(stride.length, !isBuffer() && walksOwnRows(walk, stride) ? weightOfOwnRows : weightOfLoop);
            }
        }
        weights[m_memory.walks.runDistance] += weightOfRuns;
        weights.erase(0);
        return weights;
    }

    /// Where an access moves with two ids, one goes along a row and the other from row to row.
    [[nodiscard]] bool isPossible(std::size_t pitch) const {
        const bool isFlatLaunch = m_range.dimensions == 1 && isBuffer();
        const std::size_t channels = channelsFor(pitch);
        if (pitch <= channels || pitch >= m_memory.length ||
            (isFlatLaunch && !m_launch.isMatrix(m_memory.length / channels, pitch / channels))) {
            return false;
        }
        // With no other y in the trace, x only goes from row to row if there are about as many rows as values of x.
        if (isBuffer() && !isFlatLaunch && m_range.local[1] == 1 && pitch == m_memory.strideOfX() &&
            m_memory.length / pitch >= 2 * m_range.global[0]) {
            return false;
        }
        return std::ranges::none_of(m_memory.walks.accesses, [&](const Walk& walk) {
            const auto strides = itemStridesOf(walk);
            return strides.size() > 1 && strides[0].length < strides[1].length && pitch <= strides[0].length;
        });
    }

    /// Where all the traced work-items are in one row, the launch must tell how many rows there are.
    [[nodiscard]] std::size_t pitchOfOneRow() const {
        if (!isBuffer()) {
            return 0;
        }
        const std::size_t run = m_memory.walks.onlyRun;
        const std::size_t across = m_memory.strideOfX();
        if (run > 1 && run != across * m_range.local[0] && m_launch.isMatrix(m_memory.length, run)) {
            return run;
        }
        const std::size_t rows = m_range.global[1] * m_range.global[2];
        const std::size_t pitch = m_memory.length / rows;
        const bool holdsRow = pitch >= std::max(across * (m_range.global[0] - m_range.local[0] + 1), run);
        return m_range.local[1] == 1 && rows > 1 && m_memory.length % rows == 0 && holdsRow && pitch > 1 ? pitch : 0;
    }

    /// Work-items that are 3 or 4 elements apart each have a pixel, or else several columns of a matrix.
    [[nodiscard]] std::size_t channelsFor(std::size_t pitch) const {
        std::size_t channels = pitch;
        for (const Walk& walk : m_memory.walks.accesses) {
            for (const AddressStep& stride : itemStridesOf(walk)) {
                channels = std::min(channels, stride.length);
            }
        }
        if ((channels != 3 && channels != 4) || channels == pitch || pitch % channels != 0) {
            return 1;
        }
        const bool looksLikeColour = m_memory.holdsBytes || channels == 3;
        const bool isToldPixels = m_launch.arguments.contains(pitch / channels);
        return (isToldPixels == m_launch.arguments.contains(pitch) ? looksLikeColour : isToldPixels) ? channels : 1;
    }

    /// Zero unless the memory has slices.
    [[nodiscard]] std::size_t rowsOfSlice(std::size_t pitch) const {
        const auto rowsIn = [&](std::size_t slice) {
            return slice > pitch && slice < m_memory.length && slice % pitch == 0 ? slice / pitch : 0;
        };
        for (const Walk& walk : m_memory.walks.accesses) {
            const auto strides = itemStridesOf(walk);
            if (strides.size() == 3) {
                return rowsIn(strides[2].length);
            }
            if (strides.size() < 2 || m_memory.space != Space::Global) {
                continue;
            }
            // No two work-items of a group that differ in z may be at work, but the launch has a slice for each z.
            const std::size_t depth = m_range.global[2];
            for (std::size_t slices = depth; slices > 0 && slices + m_range.local[2] > depth; --slices) {
                const std::size_t rows = m_memory.length % slices == 0 ? rowsIn(m_memory.length / slices) : 0;
                if (rows + m_range.local[1] > m_range.global[1] &&
                    (m_range.local[2] == 1 || m_launch.arguments.contains(rows))) {
                    return rows;
                }
            }
            // A loop that passes over more rows than the launch has goes from slice to slice, and not from tile to
            // tile.
            for (const AddressStep& stride : walk.byLoop) {
                const std::size_t rows = rowsIn(stride.length);
                if (rows > m_range.local[1] && rows + m_range.local[1] > m_range.global[1] &&
                    m_launch.arguments.contains(rows) && m_memory.length % stride.length == 0) {
                    return rows;
                }
            }
        }
        return 0;
    }

    const WalkedMemory& m_memory;
    const LaunchSizes& m_launch;
    const NdRange& m_range;
};

} // namespace

bool LaunchSizes::isMatrix(std::size_t length, std::size_t columns) const {
    const std::size_t rows = length / columns;
    const bool isItemCount = rows <= range.itemCount() && rows + range.groupSize() > range.itemCount();
    return length % columns == 0 && rows > 1 && arguments.contains(columns) && !arguments.contains(length) &&
           (arguments.contains(rows) || isItemCount || rows == range.groupCount());
}

std::size_t WalkedMemory::strideOfX() const {
    std::size_t shortest = 0;
    for (const Walk& walk : walks.accesses) {
        const std::size_t stride = walk.byItem[0].length;
        shortest = stride != 0 && (shortest == 0 || stride < shortest) ? stride : shortest;
    }
    return shortest;
}

ArrayShape shapeFromWalks(const WalkedMemory& memory, const LaunchSizes& launch) {
    return PitchFinder(memory, launch).find();
}

} // namespace lanescope
