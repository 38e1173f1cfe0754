#include "core/experiment/plan/operators.h"

#include "core/data/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lanescope::spec {
namespace {

constexpr std::array<Operator, 7> allOperators{{
    {Operation::Sum, "sum", "+", "sum", "add", "adds"},
    {Operation::Product, "product", "×", "product", "multiply by", "multiplies by"},
    {Operation::Min, "min", "min", "minimum", "take the minimum with", "takes the minimum with"},
    {Operation::Max, "max", "max", "maximum", "take the maximum with", "takes the maximum with"},
    {Operation::And, "and", "&", "bitwise AND", "AND with", "ANDs with"},
    {Operation::Or, "or", "|", "bitwise OR", "OR with", "ORs with"},
    {Operation::Xor, "xor", "^", "bitwise XOR", "XOR with", "XORs with"},
}};

std::string combination(const Operator& chosen, ScalarType type) {
    if (chosen.isBitwise()) {
        return fmt::format("a {} b", chosen.symbol);
    }
    if (chosen.isIdempotent()) {
        return fmt::format("{}{}(a, b)", isFloating(type) ? "f" : "", chosen.name);
    }
    const char sign = chosen.operation == Operation::Sum ? '+' : '*';
    if (isFloating(type)) {
        return fmt::format("a {} b", sign);
    }
    // Unsigned arithmetic wraps. Signed overflow is undefined, also after the promotion of a ushort to int.
    return fmt::format("({0})(({1})a {2} ({1})b)", nameOf(type), sizeOf(type) == 8 ? "ulong" : "uint", sign);
}

std::string literalOf(Scalar value) {
    if (isFloating(value.type)) {
        return std::isinf(value.toDouble()) ? (value.toDouble() < 0 ? "-INFINITY" : "INFINITY") : value.toString();
    }
    if (sizeOf(value.type) == 8 && value.bits > 1) {
        return fmt::format("0x{:x}UL", value.bits);
    }
    return value.toString();
}

} // namespace

Scalar Operator::identity(ScalarType type) const {
    switch (operation) {
    case Operation::Product:
        return Scalar::fromInteger(type, 1);
    case Operation::Min:
        return isFloating(type) ? Scalar::fromDouble(type, HUGE_VAL) : Scalar::highest(type);
    case Operation::Max:
        return isFloating(type) ? Scalar::fromDouble(type, -HUGE_VAL) : Scalar::lowest(type);
    case Operation::And:
        return Scalar::fromInteger(type, -1);
    default:
        return Scalar::fromInteger(type, 0);
    }
}

std::string Operator::source(ScalarType type) const {
    return fmt::format("#define IDENTITY (({0})({1}))\n{0} combine({0} a, {0} b) {{ return {2}; }}\n", nameOf(type),
                       literalOf(identity(type)), combination(*this, type));
}

std::span<const Operator> operators() {
    return allOperators;
}

const Operator& operatorNamed(const Text& name, ScalarType type) {
    const auto* found = std::ranges::find(allOperators, name.text, &Operator::name);
    if (found == allOperators.end()) {
        refuse(name.place,
               fmt::format("There is no operator {}. The operators are sum, product, min, max, and, or, xor.",
                           quoteText(name.text)));
    }
    if (found->isBitwise() && isFloating(type)) {
        refuse(name.place, fmt::format("The operator \"{}\" works on bits, so it needs an integer type, not {}.",
                                       name.text, nameOf(type)));
    }
    return *found;
}

ScalarType typeNamed(const Text& name) {
    const auto type = scalarTypeNamed(name.text);
    if (!type) {
        refuse(name.place, fmt::format("There is no number type {}.", quoteText(name.text)));
    }
    return *type;
}

} // namespace lanescope::spec
