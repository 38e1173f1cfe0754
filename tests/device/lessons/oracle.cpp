#include "tests/device/lessons/oracle.h"

#include "tests/device/lessons/structured_oracle.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <sstream>

namespace lanescope::oracle {
namespace {

bool isLess(Scalar first, Scalar second) {
    if (isFloating(first.type)) {
        return first.toDouble() < second.toDouble();
    }
    return isSigned(first.type) ? first.toInteger() < second.toInteger() : first.bits < second.bits;
}

template <class Operation>
Scalar calculate(Scalar first, Scalar second, Operation operation) {
    if (isFloating(first.type)) {
        return Scalar::fromDouble(first.type, operation(first.toDouble(), second.toDouble()));
    }
    return Scalar::fromInteger(first.type, static_cast<std::int64_t>(operation(first.bits, second.bits)));
}

struct Monoid {
    std::string name;
    ScalarType type = ScalarType::Int;

    Scalar operator()(Scalar a, Scalar b) const {
        if (name == "sum" || name == "product") {
            return name == "sum" ? calculate(a, b, std::plus()) : calculate(a, b, std::multiplies());
        }
        if (name == "min" || name == "max") {
            return name == "min" ? std::min(a, b, isLess) : std::max(a, b, isLess);
        }
        return {type, name == "and" ? a.bits & b.bits : name == "or" ? a.bits | b.bits : a.bits ^ b.bits};
    }

    [[nodiscard]] Scalar identity() const {
        if (name != "min" && name != "max") {
            return Scalar::fromInteger(type, name == "product" ? 1 : name == "and" ? -1 : 0);
        }
        if (isFloating(type)) {
            return Scalar::fromDouble(type, name == "min" ? HUGE_VAL : -HUGE_VAL);
        }
        return name == "min" ? Scalar::highest(type) : Scalar::lowest(type);
    }
};

Monoid monoidOf(const Trial& trial) {
    return {trial.parameters.contains("op") ? trial.parameters.at("op") : "sum", trial.type()};
}

bool isKept(Scalar value) {
    return value.toDouble() < 50;
}

Scalars repeated(const Trial& trial, const std::string& name, std::size_t length) {
    std::istringstream text(trial.parameters.at(name));
    const std::vector<int> once{std::istream_iterator<int>(text), std::istream_iterator<int>()};
    Scalars values(length);
    for (std::size_t index = 0; index < length; ++index) {
        values[index] = Scalar::fromInteger(trial.type(), once[index % once.size()]);
    }
    return values;
}

/// Each sub-group or segment on its own; for any other lesson, the whole input.
std::vector<Scalars> piecesOf(const Trial& trial, const Scalars& input) {
    const bool segmented = trial.parameters.contains("heads");
    if (!segmented && !trial.lesson.starts_with("subgroup/")) {
        return {input};
    }
    const auto heads = segmented ? repeated(trial, "heads", input.size()) : Scalars();
    const auto width = segmented ? 0 : std::min(trial.number("width"), trial.number("group_size"));
    std::vector<Scalars> pieces;
    for (std::size_t index = 0; index < input.size(); ++index) {
        if (index == 0 || (segmented ? heads[index].bits != 0 : index % width == 0)) {
            pieces.emplace_back();
        }
        pieces.back().push_back(input[index]);
    }
    return pieces;
}

Scalars folded(const Trial& trial, const Scalars& input) {
    const auto monoid = monoidOf(trial);
    Scalars result;
    for (const auto& piece : piecesOf(trial, input)) {
        if (trial.is("mode", "inclusive")) {
            std::inclusive_scan(piece.begin(), piece.end(), std::back_inserter(result), monoid);
        } else if (trial.is("mode", "exclusive")) {
            std::exclusive_scan(piece.begin(), piece.end(), std::back_inserter(result), monoid.identity(), monoid);
        } else if (trial.parameters.contains("vote")) {
            const bool yes =
                trial.is("vote", "all") ? std::ranges::all_of(piece, isKept) : std::ranges::any_of(piece, isKept);
            result.insert(result.end(), piece.size(), Scalar::fromInteger(ScalarType::Int, yes ? 1 : 0));
        } else {
            result.push_back(std::accumulate(piece.begin(), piece.end(), monoid.identity(), monoid));
        }
    }
    return result;
}

Scalars asumTerms(const Trial& trial, const Scalars& input) {
    const std::size_t parts = trial.is("numbers", "complex") ? 2 : 1;
    const auto zero = Scalar::fromInteger(trial.type(), 0);
    Scalars terms;
    for (auto element = trial.number("offset"); element < input.size() / parts; element += trial.number("increment")) {
        for (std::size_t part = 0; part < parts; ++part) {
            const auto value = input[element * parts + part];
            terms.push_back(trial.is("sum", "absolute") && isLess(value, zero) ? calculate(zero, value, std::minus())
                                                                               : value);
        }
    }
    return terms;
}

Scalars mapped(const Trial& trial, Scalars values) {
    using Function = std::function<double(double, double)>;
    static const std::map<std::string, Function> functions{
        {"square", [](double x, double) { return x * x; }},
        {"scale", [](double x, double) { return 2 * x; }},
        {"triple", [](double x, double) { return 3 * x; }},
        {"shift", [](double x, double) { return x + 2; }},
        {"clip", [](double x, double) { return std::clamp(x, 2.0, 6.0); }},
        {"sqrt", [](double x, double) { return std::sqrt(x); }},
        {"inverse_sqrt", [](double x, double) { return 1 / std::sqrt(x); }},
        {"fill", [](double, double) { return 2; }},
        {"add", std::plus()},
        {"subtract", std::minus()},
        {"multiply", std::multiplies()},
        {"divide", std::divides()}};
    const auto other = trial.parameters.contains("other") ? repeated(trial, "other", values.size()) : values;
    std::ranges::transform(values, other, values.begin(), [&](Scalar x, Scalar y) {
        const double exact = functions.at(trial.parameters.at("function"))(x.toDouble(), y.toDouble());
        return isFloating(x.type) ? Scalar::fromDouble(x.type, exact)
                                  : Scalar::fromInteger(x.type, static_cast<std::int64_t>(exact));
    });
    return values;
}

Scalars histogram(const Trial& trial, const Scalars& input) {
    Scalars counts(trial.number("bins"), Scalar::fromInteger(ScalarType::UInt, 0));
    for (const auto value : input) {
        ++counts.at(value.bits).bits;
    }
    return counts;
}

/// Walks each tile of the grid, where the kernel has each cell find its tile.
Scalars tileTotals(const Trial& trial, const Scalars& input) {
    const auto side = trial.number("group_size");
    const auto across = trial.number("across");
    const auto dimensions = trial.number("dimensions");
    const auto power = [](std::size_t base, std::size_t exponent) {
        return static_cast<std::size_t>(std::pow(base, exponent));
    };
    const auto slab = side * power(side * across, dimensions - 1);
    const auto tiles = std::max<std::size_t>((input.size() + slab - 1) / slab, 1) * power(across, dimensions - 1);
    Scalars totals(tiles, Scalar());
    for (std::size_t tile = 0; tile < tiles; ++tile) {
        for (std::size_t item = 0; item < power(side, dimensions); ++item) {
            std::size_t cell = 0;
            for (std::size_t axis = 0; axis < dimensions; ++axis) {
                const auto group = tile / power(across, axis) % (axis + 1 == dimensions ? tiles : across);
                cell += (group * side + item / power(side, axis) % side) * power(side * across, axis);
            }
            totals[tile] = calculate(totals[tile], cell < input.size() ? input[cell] : Scalar(), std::plus());
        }
    }
    return totals;
}

Scalars transposedTiles(Scalars input) {
    input.resize(std::max<std::size_t>((input.size() + 15) / 16, 1) * 16);
    auto result = input;
    for (std::size_t index = 0; index < input.size(); ++index) {
        result[index] = input[index / 16 * 16 + index % 4 * 4 + index / 4 % 4];
    }
    return result;
}

Scalars smoothed(const Scalars& input) {
    Scalars sums = input;
    for (std::size_t index = 1; index < input.size(); ++index) {
        sums[index] = calculate(sums[index], input[index - 1], std::plus());
        sums[index - 1] = calculate(sums[index - 1], input[index], std::plus());
    }
    return sums;
}

Scalars rearranged(const Trial& trial, Scalars values) {
    if (trial.lesson.find("sort") != std::string::npos) {
        std::ranges::sort(values, isLess);
        return values;
    }
    const auto rest = std::stable_partition(values.begin(), values.end(), isKept);
    return trial.lesson == "compact/partition" ? values : Scalars(values.begin(), rest);
}

Scalars expectedResult(const Trial& chosen, Scalars input) {
    const Trial trial = chosen.spelledOut();
    const auto& lesson = trial.lesson;
    if (isStructured(trial)) {
        return expectedOfStructured(trial, input);
    }
    if (lesson == "reduce/argmax") {
        const auto isBeaten = [](Scalar first, Scalar second) {
            return std::isnan(first.toDouble()) ? !std::isnan(second.toDouble()) : isLess(first, second);
        };
        const auto position = std::ranges::max_element(input, isBeaten) - input.begin();
        return input.empty() ? input : Scalars{Scalar::fromInteger(ScalarType::UInt, position)};
    }
    if (lesson == "reduce/dot") {
        std::ranges::transform(input, repeated(trial, "other", input.size()), input.begin(),
                               Monoid{"product", trial.type()});
    }
    if (lesson.starts_with("basics/")) {
        return lesson == "basics/gather" ? transposedTiles(input) : tileTotals(trial, input);
    }
    if (lesson == "exercise/rotate") {
        std::rotate(input.begin(), input.begin() + 1, input.end());
        return input;
    }
    if (lesson == "exercise/stencil") {
        return smoothed(input);
    }
    if (trial.parameters.contains("function")) {
        return mapped(trial, input);
    }
    if (trial.parameters.contains("bins")) {
        return histogram(trial, input);
    }
    if (lesson.starts_with("compact/") || lesson.starts_with("sort/") || lesson == "exercise/compaction") {
        return rearranged(trial, input);
    }
    return folded(trial, lesson == "reduce/asum" ? asumTerms(trial, input) : input);
}

/// OpenCL lets roots and quotients be a few units off in the last place.
bool agrees(const Trial& trial, Scalar actual, Scalar expected) {
    const bool loose =
        trial.is("function", "sqrt") || trial.is("function", "inverse_sqrt") || trial.is("function", "divide");
    if (!isFloating(expected.type) || actual.type != expected.type) {
        return actual == expected;
    }
    if (trial.lesson == "reduce/softmax") {
        return std::abs(actual.toDouble() - expected.toDouble()) <= 1e-5 * expected.toDouble() + 1e-37;
    }
    return actual.toDouble() == expected.toDouble() ||
           (loose && std::max(actual.bits, expected.bits) - std::min(actual.bits, expected.bits) <= 3);
}

} // namespace

std::string mistakeIn(const Array& result, const Trial& trial, const Scalars& input) {
    Scalars expected = expectedResult(trial, input);
    Scalars actual;
    for (std::size_t index = 0; index < result.size(); ++index) {
        actual.push_back(result[index]);
    }
    if (actual.size() != expected.size()) {
        return fmt::format("{} values, expected {}", actual.size(), expected.size());
    }
    if (trial.lesson == "compact/atomic") {
        std::ranges::sort(expected, isLess);
        std::ranges::sort(actual, isLess);
    }
    for (std::size_t index = 0; index < actual.size(); ++index) {
        if (!agrees(trial, actual[index], expected[index])) {
            return fmt::format("{} at {}, expected {}", actual[index].toString(), index, expected[index].toString());
        }
    }
    return "";
}

} // namespace lanescope::oracle
