#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

namespace lanescope::diagram::grid {

/// A column, a row and a slice, or how many there are of each.
using Place = std::array<int, 3>;

enum Axis : std::size_t { Across, Down, Deep };
inline constexpr std::array axes{Across, Down, Deep};

constexpr int countOf(const Place& extent) {
    return extent[Across] * extent[Down] * extent[Deep];
}

/// Along the axes, in steps.
inline int distanceBetween(const Place& one, const Place& other) {
    return std::abs(one[Across] - other[Across]) + std::abs(one[Down] - other[Down]) +
           std::abs(one[Deep] - other[Deep]);
}

/// As large as `size`, or as `limit` allows.
inline Place boundedTo(const Place& size, const Place& limit) {
    return {std::min(size[Across], limit[Across]), std::min(size[Down], limit[Down]),
            std::min(size[Deep], limit[Deep])};
}

/// A box of places.
struct Region {
    Place first{};
    Place size{};

    [[nodiscard]] bool isEmpty() const { return size[Across] == 0; }
    [[nodiscard]] int end(Axis axis) const { return first[axis] + size[axis]; }
    [[nodiscard]] bool contains(const Place& place) const {
        return std::ranges::all_of(axes,
                                   [&](Axis axis) { return place[axis] >= first[axis] && place[axis] < end(axis); });
    }
    [[nodiscard]] bool holds(const Region& other) const {
        return std::ranges::all_of(
            axes, [&](Axis axis) { return other.first[axis] >= first[axis] && other.end(axis) <= end(axis); });
    }
    [[nodiscard]] Place middle() const {
        return {first[Across] + (size[Across] - 1) / 2, first[Down] + (size[Down] - 1) / 2,
                first[Deep] + (size[Deep] - 1) / 2};
    }
    /// Row by row, and slice by slice.
    [[nodiscard]] int numberOf(const Place& place) const {
        return ((place[Deep] - first[Deep]) * size[Down] + place[Down] - first[Down]) * size[Across] + place[Across] -
               first[Across];
    }
    [[nodiscard]] Place at(int number) const {
        return {first[Across] + number % size[Across], first[Down] + number / size[Across] % size[Down],
                first[Deep] + number / size[Across] / size[Down]};
    }

    void add(const Place& place) { add({place, {1, 1, 1}}); }
    void add(const Region& other) {
        if (isEmpty() || other.isEmpty()) {
            *this = isEmpty() ? other : *this;
            return;
        }
        for (const Axis axis : axes) {
            const int last = std::max(end(axis), other.end(axis));
            first[axis] = std::min(first[axis], other.first[axis]);
            size[axis] = last - first[axis];
        }
    }

    bool operator==(const Region&) const = default;
};

} // namespace lanescope::diagram::grid
