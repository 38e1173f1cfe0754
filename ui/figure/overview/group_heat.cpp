#include "ui/figure/overview/group_heat.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace lanescope::diagram {
namespace {

constexpr std::size_t mostSampleColumns = 512;
constexpr std::size_t mostSampleRows = 128;
constexpr std::size_t samplesPerGroup = 2;

/// Which numbers of which buffer stand for a group.
struct Share {
    const Array* values = nullptr;
    std::string subject;
    /// Numbers per group, if each has a tile.
    std::optional<std::size_t> tile;
};

Share chooseShare(const Recording& recording, const Figure& figure) {
    const PassRecord& record = recording.passes[figure.flow.pass];
    const bool linear = recording.plan.passes[figure.flow.pass].range.dimensions == 1;
    Share share;
    for (std::size_t index = figure.rows.size(); index-- > 0;) {
        const Row& row = figure.rows[RowIndex(index)];
        const Storage& memory = figure.flow.memories[row.memory];
        if (!memory.buffer) {
            continue;
        }
        const Array& values = (row.source ? record.before : record.after)[*memory.buffer].values;
        const std::string subject = memory.name + (row.source ? " before the pass" : " after the pass");
        if (const Band& band = figure.bands[row.memory]; linear && band.kind == Band::Kind::Tiled) {
            return {&values, subject, band.stride * memory.element.bytes / sizeOf(values.type())};
        }
        if (share.values == nullptr || values.size() > share.values->size()) {
            share = {&values, subject};
        }
    }
    return share;
}

/// Without tiles, a group is taken to work on the part of the buffer that matches its place in the launch.
double meanOf(const Share& share, const NdRange& range, GroupIndex group) {
    const Extent counts = range.groupCounts();
    const std::size_t x = group.value % counts[0] * range.local[0];
    const std::size_t y = group.value / counts[0] % counts[1] * range.local[1];
    const std::size_t z = group.value / counts[0] / counts[1] * range.local[2];
    const double perItem = static_cast<double>(share.values->size()) / static_cast<double>(range.itemCount());
    const auto scaled = [&](std::size_t items) {
        return static_cast<std::size_t>(static_cast<double>(items) * perItem);
    };
    const std::size_t first =
        share.tile ? group.value * *share.tile : scaled((z * range.global[1] + y) * range.global[0] + x);
    const std::size_t length = std::clamp<std::size_t>(share.tile.value_or(scaled(range.local[0])), 1, samplesPerGroup);
    const std::size_t end = std::min(first + length, share.values->size());
    double sum = 0;
    for (std::size_t index = first; index < end; ++index) {
        sum += (*share.values)[index].toDouble();
    }
    return first < end ? sum / static_cast<double>(end - first) : 0;
}

double ranked(std::vector<double>& values, std::size_t rank) {
    std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
    return values[rank];
}

} // namespace

GroupGrid::GroupGrid(const NdRange& range) : counts(range.groupCounts()) {
    if (counts[1] == 1 && counts[2] == 1) {
        // A power of two keeps regular patterns in line; about four times as wide as high suits the view.
        const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(4.0 * static_cast<double>(counts[0]))));
        columns = std::min(counts[0], std::max<std::size_t>(std::bit_ceil(side), 16));
        rows = (counts[0] + columns - 1) / columns;
    } else {
        columns = (counts[0] + 1) * counts[2] - 1;
        rows = counts[1];
    }
}

std::optional<GroupIndex> GroupGrid::groupAt(std::size_t column, std::size_t row) const {
    if (column >= columns || row >= rows) {
        return std::nullopt;
    }
    if (counts[1] == 1 && counts[2] == 1) {
        return row * columns + column < counts[0] ? std::optional(GroupIndex(row * columns + column)) : std::nullopt;
    }
    const std::size_t x = column % (counts[0] + 1);
    if (x == counts[0]) {
        return std::nullopt;
    }
    return GroupIndex((column / (counts[0] + 1) * counts[1] + row) * counts[0] + x);
}

std::pair<std::size_t, std::size_t> GroupGrid::placeOf(GroupIndex group) const {
    if (counts[1] == 1 && counts[2] == 1) {
        return {group.value % columns, group.value / columns};
    }
    const std::size_t plane = group.value / counts[0] / counts[1];
    return {plane * (counts[0] + 1) + group.value % counts[0], group.value / counts[0] % counts[1]};
}

GroupHeat measureGroups(const Recording& recording, const Figure& figure) {
    const NdRange& range = recording.plan.passes[figure.flow.pass].range;
    const GroupGrid grid(range);
    const Share share = chooseShare(recording, figure);
    GroupHeat heat{.subject = share.subject,
                   .columns = std::min(grid.columns, mostSampleColumns),
                   .rows = std::min(grid.rows, mostSampleRows)};

    std::vector<std::optional<double>> means;
    std::vector<double> finite;
    for (std::size_t sample = 0; sample < heat.columns * heat.rows; ++sample) {
        const auto group = grid.groupAt(sample % heat.columns * grid.columns / heat.columns,
                                        sample / heat.columns * grid.rows / heat.rows);
        const double mean = group && share.values != nullptr ? meanOf(share, range, *group) : 0;
        means.push_back(group ? std::optional(mean) : std::nullopt);
        if (group && std::isfinite(mean)) {
            finite.push_back(mean);
        }
    }
    // A few outliers, such as a last group that is not full, would wash out all the rest.
    if (!finite.empty()) {
        heat.low = ranked(finite, finite.size() / 200);
        heat.high = ranked(finite, finite.size() - 1 - finite.size() / 200);
    }
    for (const std::optional<double>& mean : means) {
        if (!mean) {
            heat.amounts.push_back(-1);
        } else if (!std::isfinite(*mean)) {
            heat.amounts.push_back(std::numeric_limits<float>::quiet_NaN());
        } else {
            heat.amounts.push_back(heat.high > heat.low ? static_cast<float>(std::clamp(
                                                              (*mean - heat.low) / (heat.high - heat.low), 0.0, 1.0))
                                                        : 0.4F);
        }
    }
    return heat;
}

} // namespace lanescope::diagram
