#include "core/data/patterns.h"

#include "core/base/error.h"
#include "core/base/random_bits.h"
#include "core/data/element.h"
#include "core/data/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

constexpr std::array<std::string_view, patterns.size()> patternNames{"random", "ramp", "ones", "sparse", "alternating"};

/// The part of a range in which both the type and a double tell neighbouring whole numbers apart.
ValueRange countable(ValueRange range, ScalarType type) {
    const int exactBits = type == ScalarType::Half ? 11 : type == ScalarType::Float ? 24 : 53;
    const double lowest = std::max(Scalar::lowest(type).toDouble(), -std::ldexp(1.0, exactBits));
    const double highest = std::min(Scalar::highest(type).toDouble(), std::ldexp(1.0, exactBits));
    return {std::clamp(range.low, lowest, highest), std::clamp(range.high, lowest, highest)};
}

/// Evenly spaced values, by their position from the lowest.
template <class Element>
class Ladder {
public:
    explicit Ladder(ValueRange range) {
        const bool wholeEnds = range.low == std::floor(range.low) && range.high == std::floor(range.high);
        if (isFloatingElement<Element> && !wholeEnds) {
            constexpr int steps = 100;
            for (int step = 0; step <= steps; ++step) {
                m_listed.push_back(static_cast<Element>((range.low * (steps - step) + range.high * step) / steps));
            }
            m_count = m_listed.size();
            return;
        }
        m_lowest = static_cast<std::int64_t>(std::ceil(range.low));
        m_count = std::max<std::int64_t>(static_cast<std::int64_t>(std::floor(range.high)) - m_lowest, 0) + 1;
        if constexpr (std::is_same_v<Element, Half>) {
            // Converting to half is a library call.
            for (std::uint64_t rung = 0; rung < m_count; ++rung) {
                m_listed.push_back(whole(rung));
            }
        }
    }

    [[nodiscard]] std::uint64_t count() const { return m_count; }
    Element operator[](std::uint64_t rung) const { return m_listed.empty() ? whole(rung) : m_listed[rung]; }

private:
    [[nodiscard]] Element whole(std::uint64_t rung) const {
        return static_cast<Element>(m_lowest + static_cast<std::int64_t>(rung));
    }

    std::int64_t m_lowest = 0;
    std::uint64_t m_count = 1;
    std::vector<Element> m_listed;
};

template <class Element>
void fillPattern(std::span<Element> values, const GeneratedInput& input, const InputRules& rules) {
    const auto allowed = countable(rules.allowed.value_or(ValueRange{-HUGE_VAL, HUGE_VAL}), rules.type);
    const auto allow = [&](double value) { return std::min(std::max(value, allowed.low), allowed.high); };
    const ValueRange range{allow(rules.generated.low), allow(std::max(rules.generated.low, rules.generated.high))};
    const Ladder<Element> ladder(
        input.pattern == Pattern::Ramp ? ValueRange{std::ceil(range.low), std::floor(allowed.high)} : range);
    const auto stream = scramble(input.seed);
    const auto fillWith = [&](auto valueAt) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] = valueAt(index);
        }
    };
    switch (input.pattern) {
    case Pattern::Random:
        return fillWith([&](std::size_t index) { return ladder[below(ladder.count(), randomBits(stream, index))]; });
    case Pattern::Ramp:
        return fillWith([&, rung = std::uint64_t{0}](std::size_t) mutable {
            rung = rung == ladder.count() ? 0 : rung;
            return ladder[rung++];
        });
    case Pattern::Ones:
        return fillWith([one = static_cast<Element>(allow(1))](std::size_t) { return one; });
    case Pattern::Sparse:
        return fillWith([&, rest = static_cast<Element>(std::clamp(0.0, range.low, range.high))](std::size_t index) {
            const auto bits = randomBits(stream, index);
            const std::array<Element, 2> choices{rest, ladder[below(ladder.count(), bits)]};
            return choices[bits % 4 == 0 ? 1 : 0];
        });
    case Pattern::Alternating:
        return fillWith([&](std::size_t index) { return ladder[index % 2 * (ladder.count() - 1)]; });
    }
}

} // namespace

std::string_view nameOf(Pattern pattern) {
    return patternNames.at(static_cast<std::size_t>(pattern));
}

Pattern patternNamed(std::string_view name) {
    for (const auto pattern : patterns) {
        if (nameOf(pattern) == name) {
            return pattern;
        }
    }
    throw InputError(
        fmt::format("There is no pattern {}. The patterns are {}.", quoteText(name), fmt::join(patternNames, ", ")));
}

Array generate(const GeneratedInput& input, const InputRules& rules) {
    return Array::build(rules.type, input.size, [&](std::span<std::byte> bytes) {
        visitType(rules.type, [&]<class Element>(Element) { fillPattern(elementsIn<Element>(bytes), input, rules); });
    });
}

} // namespace lanescope
