#include "core/experiment/reference/file/small_inputs.h"

#include "core/experiment/reference/arrival/stand_ins.h"
#include "core/experiment/reference/comparison.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lanescope::spec {
namespace {

constexpr std::size_t mostSingleProbes = 32;

const Array& followedIn(const JudgedRun& run) {
    return run.plan.buffers[run.inputs.front()].initial.value();
}

/// Whether the result moves when one input is made larger than all others, or smaller.
bool movesResult(const JudgedRun& run, std::size_t position) {
    const Array& input = followedIn(run);
    const double large = 2 * magnitudesOf(input).most;
    return std::ranges::any_of(std::array{large, -large}, [&](double value) {
        const Array raised = input.with(position, Scalar::fromDouble(input.type(), value));
        return std::ranges::any_of(movesBetween(run.result, run.runs.kernelsAgain({{run.inputs.front(), raised}})),
                                   [&](double move) { return move > run.leastMove; });
    });
}

/// The result from ones at some positions, which are ascending, and zeros elsewhere. Any weights are ones too.
std::optional<Array> resultOfOnes(const JudgedRun& run, std::span<const std::size_t> positions) {
    Replacements replacements;
    for (const BufferIndex index : run.inputs) {
        if (const Buffer& buffer = run.plan.buffers[index]; isFloating(buffer.type)) {
            replacements[index] = Array::filled(Scalar::fromInteger(buffer.type, 1), buffer.length);
        }
    }
    replacements[run.inputs.front()] = changed(followedIn(run), [&](std::size_t position, double) {
        return std::ranges::binary_search(positions, position) ? 1.0 : 0.0;
    });
    return run.runs.kernelsAgain(replacements);
}

/// Whether they move the result as many times as far as one of them does: all of it, or the value that takes them all.
bool addUp(const JudgedRun& run, std::span<const std::size_t> positions) {
    const std::optional<Array> none = resultOfOnes(run, {});
    if (!none) {
        return false;
    }
    const std::vector<double> one = movesBetween(*none, resultOfOnes(run, positions.first(1)));
    const std::vector<double> all = movesBetween(*none, resultOfOnes(run, positions));
    const auto isCount = [&](double whole, double unit) {
        return unit > 0 && std::abs(whole / unit - static_cast<double>(positions.size())) < 0.25;
    };
    return !one.empty() && !all.empty() &&
           (isCount(std::reduce(all.begin(), all.end()), std::reduce(one.begin(), one.end())) ||
            isCount(std::ranges::max(all), std::ranges::max(one)));
}

} // namespace

std::vector<double> movesBetween(const Array& result, const std::optional<Array>& again) {
    std::vector<double> moves;
    if (again && again->size() == result.size()) {
        forEachValue(*again, [&](std::size_t position, double value) {
            const double move = std::abs(value - result[position].toDouble());
            moves.push_back(std::isfinite(move) ? move : 0);
        });
    }
    return moves;
}

std::optional<std::size_t> firstUnseenInput(const JudgedRun& run, double showing) {
    std::vector<std::size_t> small;
    forEachValue(followedIn(run), [&](std::size_t position, double value) {
        if (value != 0 && std::abs(value) < showing) {
            small.push_back(position);
        }
    });
    // A sum is put to the test in three runs, and anything else takes one for each input.
    if (small.size() > 2 && addUp(run, small)) {
        return std::nullopt;
    }
    // Inputs are most often lost at the ends.
    for (std::size_t tried = 0; tried < small.size(); ++tried) {
        const std::size_t position = small[tried % 2 == 0 ? small.size() - 1 - tried / 2 : tried / 2];
        if (tried == mostSingleProbes) {
            return run.isEqual ? std::nullopt : std::optional(position);
        }
        if (!movesResult(run, position)) {
            return position;
        }
    }
    return std::nullopt;
}

} // namespace lanescope::spec
