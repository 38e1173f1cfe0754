#include "core/experiment/plan/expression.h"

#include "core/base/files.h"
#include "core/data/number_text.h"

#include <fmt/core.h>
#include <muParser.h>

#include <cmath>
#include <numeric>

namespace lanescope::spec {
namespace {

/// Up to here, a double holds every whole number.
constexpr double largestExact = 0x1p53;
constexpr std::size_t longestExpression = 1024;
constexpr std::size_t mostInsertedBytes = std::size_t{4} << 20;

double nextPowerOfTwo(double number) {
    return number <= 1 ? 1 : std::exp2(std::ceil(std::log2(number)));
}

double greatestCommonDivisor(double first, double second) {
    const bool exact = std::abs(first) <= largestExact && std::abs(second) <= largestExact;
    return exact ? static_cast<double>(std::gcd(std::llround(first), std::llround(second))) : NAN;
}

/// The least factor that is no less than the square root, or 1 for what has no factors.
double squarestFactor(double number) {
    constexpr double largest = 0x1p40;
    if (!(number >= 1 && number <= largest) || number != std::floor(number)) {
        return 1;
    }
    const auto whole = static_cast<std::uint64_t>(number);
    auto lesser = static_cast<std::uint64_t>(std::sqrt(number));
    while (whole % lesser != 0) {
        --lesser;
    }
    return number / static_cast<double>(lesser);
}

struct Calculator : mu::Parser {
    Calculator() {
        DefineNameChars("0123456789_.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        // The library's other functions would take names such as `sum` and `sign` from experiments.
        ClearFun();
        DefineFun("ceil", static_cast<double (*)(double)>(std::ceil));
        DefineFun("floor", static_cast<double (*)(double)>(std::floor));
        DefineFun("log2", static_cast<double (*)(double)>(std::log2));
        DefineFun("sqrt", static_cast<double (*)(double)>(std::sqrt));
        DefineFun("min", static_cast<double (*)(double, double)>(std::fmin));
        DefineFun("max", static_cast<double (*)(double, double)>(std::fmax));
        DefineFun("gcd", greatestCommonDivisor);
        DefineFun("next_power_of_two", nextPowerOfTwo);
        DefineFun("squarest_factor", squarestFactor);
        DefineOprt("%", static_cast<double (*)(double, double)>(std::fmod), mu::prMUL_DIV);
        DefineInfixOprt("!", [](double value) { return value == 0 ? 1.0 : 0.0; });
    }
};

std::optional<double> literalIn(std::string_view text) {
    const auto parsed = parseNumber(ScalarType::Double, text);
    return parsed.misfit == Misfit::None ? std::optional(parsed.value.toDouble()) : std::nullopt;
}

double numberNamed(const std::string& name, const Text& expression, const Values& values) {
    const auto found = values.find(name);
    if (found == values.end()) {
        refuse(expression.place, fmt::format("In {}, no number is named {}.", quoteText(expression.text), name));
    }
    const auto number = literalIn(found->second);
    if (!number) {
        refuse(expression.place, fmt::format("In {}, {} is {}, which is not a number.", quoteText(expression.text),
                                             name, quoteText(found->second)));
    }
    return *number;
}

} // namespace

double evaluate(const Text& expression, const Values& values) {
    if (values.contains(expression.text)) {
        return numberNamed(expression.text, expression, values);
    }
    if (const auto literal = literalIn(expression.text)) {
        return *literal;
    }
    if (expression.text.size() > longestExpression) {
        refuse(expression.place, fmt::format("An expression has at most {} characters.", longestExpression));
    }
    try {
        Calculator calculator;
        calculator.SetExpr(expression.text);
        // As constants, so that a mistyped `n = 1` is an error and not an assignment.
        for (const auto& used : mu::varmap_type(calculator.GetUsedVar())) {
            calculator.DefineConst(used.first, numberNamed(used.first, expression, values));
        }
        const double number = calculator.Eval();
        if (calculator.GetNumResults() != 1) {
            refuse(expression.place, fmt::format("{} has a comma outside a function.", quoteText(expression.text)));
        }
        return number;
    } catch (const mu::ParserError& error) {
        refuse(expression.place,
               fmt::format("{} is not an expression: {}", quoteText(expression.text), error.GetMsg()));
    }
}

bool holds(const Text& condition, const Values& values) {
    return evaluate(condition, values) != 0;
}

std::size_t countOf(const Text& expression, const Values& values) {
    const double number = evaluate(expression, values);
    const auto complain = [&](std::string_view problem) {
        refuse(expression.place,
               fmt::format("{} comes to {}, which {}.", quoteText(expression.text), numberText(number), problem));
    };
    if (!(number >= 0 && number <= largestExact)) {
        complain("cannot be a size");
    }
    if (number != std::floor(number)) {
        complain("is not a whole number; round it with ceil() or floor()");
    }
    return static_cast<std::size_t>(number);
}

std::string valueOf(const Text& expression, const Values& values) {
    if (const auto found = values.find(expression.text); found != values.end()) {
        return found->second;
    }
    return literalIn(expression.text) ? expression.text : numberText(evaluate(expression, values));
}

Scalar scalarOf(const Text& expression, ScalarType type, const Values& values) {
    const auto text = valueOf(expression, values);
    const auto parsed = parseNumber(type, text);
    if (parsed.misfit != Misfit::None) {
        const auto subject = text == expression.text ? "" : fmt::format("For {}, ", expression.text);
        refuse(expression.place, fmt::format("{}{}.", subject, describeMisfit(parsed.misfit, type, text)));
    }
    return parsed.value;
}

std::string expand(const Text& words, const Values& values) {
    std::string expanded;
    std::string_view rest = words.text;
    for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        expanded += rest.substr(0, open);
        rest.remove_prefix(open + 1);
        if (rest.starts_with('{')) {
            expanded += '{';
            rest.remove_prefix(1);
            continue;
        }
        const auto close = rest.find('}');
        if (close == std::string_view::npos) {
            refuse(words.place, fmt::format("{} opens a brace and does not close it.", quoteText(words.text)));
        }
        expanded += valueOf({std::string(rest.substr(0, close)), words.place}, values);
        rest.remove_prefix(close + 1);
        if (expanded.size() > words.text.size() + mostInsertedBytes) {
            refuse(words.place, fmt::format("Braces add at most {} to a text.", formatBytes(mostInsertedBytes)));
        }
    }
    return expanded.append(rest);
}

std::string numberText(double number) {
    return number == std::floor(number) && std::abs(number) <= largestExact
               ? std::to_string(static_cast<std::int64_t>(number))
               : Scalar::fromDouble(ScalarType::Double, number).toString();
}

} // namespace lanescope::spec
