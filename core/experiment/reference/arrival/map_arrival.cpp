#include "core/experiment/reference/arrival/map_arrival.h"

#include "core/experiment/reference/comparison.h"

#include <algorithm>
#include <cmath>

namespace lanescope::spec {
namespace {

/// An operand vanishes beside a far larger one, or in a value that overflows, underflows or is flushed to zero.
bool mayHideAnOperand(const Elementwise& map, const Array& expected) {
    const double smallest = smallestNormal(expected.type());
    const double least = 2 * roundoff(expected.type());
    const bool adds = map.function.text == "add" || map.function.text == "subtract" || map.function.text == "shift";
    return visitType(expected.type(), [&]<class Element>(Element) {
        const auto first = map.input.as<Element>();
        const auto second = map.second ? map.second->as<Element>() : first;
        const auto values = expected.as<Element>();
        for (std::size_t position = 0; position < values.size(); ++position) {
            const double x = std::abs(static_cast<double>(first[position]));
            const double y = std::abs(static_cast<double>(second[position]));
            const double value = std::abs(static_cast<double>(values[position]));
            const double lesser = x == 0 ? y : y == 0 ? x : std::min(x, y);
            const bool vanishes = adds ? lesser <= std::max(least * value, smallest) : value <= smallest && x * y != 0;
            if (lesser != 0 && (vanishes || !std::isfinite(value))) {
                return true;
            }
        }
        return false;
    });
}

} // namespace

Verdict judgeMapAndArrival(const Elementwise& map, const Array& result, const Plan& plan, Operands buffers,
                           const DeviceRuns& runs) {
    Verdict verdict = judgeMap(map, result);
    const ScalarType type = result.type();
    // These two ignore most operands on purpose.
    const bool computes = map.function.text != "fill" && map.function.text != "clip";
    if (!verdict.verified || !isFloating(type) || !computes || !mayHideAnOperand(map, verdict.expected)) {
        return verdict;
    }
    const auto runOnWholeNumbers = [&](const Share& share) -> std::optional<Discrepancy> {
        const Replacements replacements = buffers.replaced([&](BufferIndex buffer) {
            return termsFor(plan.buffers[buffer].initial.value(), share, {1, 32}, Draw::KeepingSigns, buffer.value);
        });
        Elementwise other = map;
        other.input = converted(replacements.at(buffers.first), type);
        if (buffers.second) {
            other.second = converted(replacements.at(*buffers.second), type);
        }
        const Array again = converted(requireLength(runs.kernelsAgain(replacements), result.size()), type);
        const Verdict judged = judgeMap(other, again);
        const auto wrong = judged.firstWrong;
        return wrong ? std::optional(Discrepancy{*wrong, again[*wrong], judged.expected[*wrong]}) : std::nullopt;
    };
    confirmArrivalOf(
        buffers, plan, verdict,
        {.buffer = plan.buffers[buffers.first].name, .input = map.input, .runWithStandIns = runOnWholeNumbers});
    return verdict;
}

} // namespace lanescope::spec
