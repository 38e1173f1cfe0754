#include "core/recording/atomic_chain.h"

#include <algorithm>
#include <unordered_map>

namespace lanescope {

// Values may recur, so the order is an Euler trail through them, found by Hierholzer's method.
void chainAtomics(std::span<CellAccess> atomics, std::optional<std::uint64_t> start) {
    struct Value {
        std::vector<CellAccess> onward;
        std::size_t arrivals = 0;
    };
    std::unordered_map<std::uint64_t, Value> values;
    for (std::size_t position = atomics.size(); position-- > 0;) {
        values[atomics[position].found.value_or(0)].onward.push_back(atomics[position]);
        ++values[atomics[position].left.value_or(0)].arrivals;
    }

    // A trail begins at a value that is left more often than reached. Closed trails begin anywhere.
    std::vector<std::pair<bool, std::uint64_t>> starts;
    starts.reserve(values.size());
    for (const auto& [number, value] : values) {
        starts.emplace_back(value.onward.size() <= value.arrivals, number);
    }
    std::sort(starts.begin(), starts.end());
    if (start) {
        starts.insert(starts.begin(), {false, *start});
    }

    auto next = atomics.begin();
    std::vector<CellAccess> open;
    for (const auto& [closed, first] : starts) {
        const auto trail = next;
        while (true) {
            std::vector<CellAccess>& onward = values[open.empty() ? first : open.back().left.value_or(0)].onward;
            if (!onward.empty()) {
                open.push_back(onward.back());
                onward.pop_back();
            } else if (!open.empty()) {
                *next++ = open.back();
                open.pop_back();
            } else {
                break;
            }
        }
        std::reverse(trail, next);
    }
}

} // namespace lanescope
