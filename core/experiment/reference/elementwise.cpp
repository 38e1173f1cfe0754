#include "core/experiment/reference/elementwise.h"

#include "core/data/element.h"
#include "core/data/number_text.h"
#include "core/experiment/reference/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lanescope::spec {
namespace {

enum class Mapping : std::uint8_t {
    Square,
    Scale,
    Shift,
    Clip,
    Fill,
    Sqrt,
    InverseSqrt,
    Add,
    Subtract,
    Multiply,
    Divide
};

constexpr std::array<std::string_view, 11> mappingNames{
    "square", "scale", "shift", "clip", "fill", "sqrt", "inverse_sqrt", "add", "subtract", "multiply", "divide"};

/// OpenCL allows square roots and division an error of up to 3 units in the last place, each two roundoffs.
constexpr double looseRoundoffs = 8;

Mapping mappingOf(const Elementwise& map) {
    const auto* found = std::ranges::find(mappingNames, map.function.text);
    if (found == mappingNames.end()) {
        refuse(map.function.place, fmt::format("There is no function {}. The functions are: {}.",
                                               quoteText(map.function.text), fmt::join(mappingNames, ", ")));
    }
    const auto mapping = static_cast<Mapping>(found - mappingNames.begin());
    if (mapping >= Mapping::Add && !map.second) {
        refuse(map.function.place, fmt::format("{} needs a second buffer. Name it with `with`.", *found));
    }
    if ((mapping == Mapping::Sqrt || mapping == Mapping::InverseSqrt) && !isFloating(map.input.type())) {
        refuse(map.function.place, fmt::format("{} needs a floating-point type.", *found));
    }
    return mapping;
}

/// In a type that is wide enough for the result not to overflow.
template <class Wide>
Wide mapped(Mapping mapping, Wide x, Wide y, Wide a, Wide b) {
    const auto times = [](Wide first, Wide second) {
        if constexpr (std::is_floating_point_v<Wide>) {
            return first * second;
        } else {
            return static_cast<Wide>(static_cast<__uint128_t>(first) * static_cast<__uint128_t>(second));
        }
    };
    switch (mapping) {
    case Mapping::Square:
        return times(x, x);
    case Mapping::Scale:
        return times(a, x);
    case Mapping::Shift:
        return x + a;
    case Mapping::Clip:
        return x < a ? a : x > b ? b : x;
    case Mapping::Fill:
        return a;
    case Mapping::Sqrt:
        return static_cast<Wide>(std::sqrt(static_cast<double>(x)));
    case Mapping::InverseSqrt:
        return static_cast<Wide>(1 / std::sqrt(static_cast<double>(x)));
    case Mapping::Add:
        return x + y;
    case Mapping::Subtract:
        return x - y;
    case Mapping::Multiply:
        return times(x, y);
    case Mapping::Divide:
        break;
    }
    return std::is_floating_point_v<Wide> || y != 0 ? x / y : 0;
}

/// Gives the first index where an integer wrapped around.
template <class Element>
std::optional<std::size_t> applyMap(const Elementwise& map, Mapping mapping, std::span<Element> expected) {
    using Wide = std::conditional_t<isFloatingElement<Element>, double, __int128_t>;
    const auto first = map.input.as<Element>();
    const auto second = map.second ? map.second->as<Element>() : first;
    const auto a = static_cast<Wide>(toElement<Element>(map.a));
    const auto b = static_cast<Wide>(toElement<Element>(map.b));
    std::optional<std::size_t> wrapped;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        const auto exact = mapped(mapping, static_cast<Wide>(first[index]), static_cast<Wide>(second[index]), a, b);
        expected[index] = static_cast<Element>(exact);
        if (!isFloatingElement<Element> && !wrapped && static_cast<Wide>(expected[index]) != exact) {
            wrapped = index;
        }
    }
    return wrapped;
}

} // namespace

Verdict judgeMap(const Elementwise& map, const Array& result) {
    const auto mapping = mappingOf(map);
    const auto type = map.input.type();
    std::optional<std::size_t> wrapped;
    const auto expected = Array::build(type, map.input.size(), [&](std::span<std::byte> bytes) {
        wrapped =
            visitType(type, [&]<class Element>(Element) { return applyMap(map, mapping, elementsIn<Element>(bytes)); });
    });
    const bool loose = mapping == Mapping::Sqrt || mapping == Mapping::InverseSqrt || mapping == Mapping::Divide;
    // The smallest tolerance asks for the same value, yet lets the device flush tiny ones to zero.
    const double tolerance = loose ? looseRoundoffs * roundoff(type) : std::numeric_limits<double>::min();
    auto verdict = compare(result, expected, {.subject = "Result", .tolerance = tolerance});
    if (wrapped) {
        verdict.remarks.push_back(
            fmt::format("At index {} the true value overflows {}, and wraps around to {}. A wider "
                        "type would hold it.",
                        *wrapped, nameOf(type), expected[*wrapped].toString()));
    }
    return verdict;
}

} // namespace lanescope::spec
