#include "core/lecture/alignment.h"

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::size_t mostPairsWeighed = std::size_t{1} << 22;

/// Those of one pass, and the kernels of all. A pass within a closed fold has none, and is left out.
struct StopsByPass {
    StopsByPass(const Recording& recording, const Timeline& timeline) {
        for (const Position stop : timeline.stops()) {
            if (stops.empty() || stops.back().back().pass != stop.pass) {
                stops.emplace_back();
                kernels.push_back(recording.plan.passes[stop.pass].kernel);
            }
            stops.back().push_back(stop);
        }
    }

    std::vector<std::vector<Position>> stops;
    std::vector<std::string> kernels;
};

/// The positions of a longest common subsequence.
std::vector<std::array<std::size_t, 2>> equalPairsOf(std::span<const std::string> left,
                                                     std::span<const std::string> right) {
    if (left.size() * right.size() > mostPairsWeighed) {
        return {};
    }
    std::vector<std::vector<std::uint32_t>> most(left.size() + 1, std::vector<std::uint32_t>(right.size() + 1));
    for (std::size_t row = left.size(); row-- > 0;) {
        for (std::size_t column = right.size(); column-- > 0;) {
            most[row][column] = left[row] == right[column] ? most[row + 1][column + 1] + 1
                                                           : std::max(most[row + 1][column], most[row][column + 1]);
        }
    }
    std::vector<std::array<std::size_t, 2>> pairs;
    for (std::size_t row = 0, column = 0; row < left.size() && column < right.size();) {
        if (left[row] == right[column]) {
            pairs.push_back({row++, column++});
        } else {
            ++(most[row + 1][column] >= most[row][column + 1] ? row : column);
        }
    }
    return pairs;
}

} // namespace

std::vector<Pairing> alignLists(std::span<const std::string> left, std::span<const std::string> right) {
    std::vector<Pairing> pairings;
    std::array<std::size_t, 2> next{};
    const auto pairUpTo = [&](std::array<std::size_t, 2> ends) {
        const auto take = [&](std::size_t side) {
            return next.at(side) < ends.at(side) ? std::optional(next.at(side)++) : std::nullopt;
        };
        while (next != ends) {
            pairings.push_back({take(0), take(1)});
        }
    };
    for (const auto& [row, column] : equalPairsOf(left, right)) {
        pairUpTo({row, column});
        pairUpTo({row + 1, column + 1});
    }
    pairUpTo({left.size(), right.size()});
    return pairings;
}

std::vector<PairedStop> pairStops(const Recording& left, const Timeline& leftTimeline, const Recording& right,
                                  const Timeline& rightTimeline) {
    const std::array sides{StopsByPass(left, leftTimeline), StopsByPass(right, rightTimeline)};
    std::vector<PairedStop> paired;
    PairedStop now{};
    for (const Pairing& passes : alignLists(sides[0].kernels, sides[1].kernels)) {
        for (std::size_t turn = 0;; ++turn) {
            bool moved = false;
            for (std::size_t side = 0; side < sides.size(); ++side) {
                if (const auto pass = passes.at(side); pass && turn < sides.at(side).stops[*pass].size()) {
                    now.at(side) = sides.at(side).stops[*pass][turn];
                    moved = true;
                }
            }
            if (!moved) {
                break;
            }
            // A side that has waited at its start is there already.
            if (paired.empty() || paired.back() != now) {
                paired.push_back(now);
            }
        }
    }
    return paired;
}

} // namespace lanescope
