#include "core/analysis/debug/arithmetic.h"

#include <algorithm>

namespace lanescope::debug {
namespace {

template <class Number>
std::optional<Scalar> compareAs(std::string_view symbol, Number left, Number right) {
    if (symbol == "==" || symbol == "!=") {
        return truthOf((left == right) == (symbol == "=="));
    }
    if (symbol == "<" || symbol == ">") {
        return truthOf(symbol == "<" ? left < right : left > right);
    }
    if (symbol == "<=" || symbol == ">=") {
        return truthOf(symbol == "<=" ? left <= right : left >= right);
    }
    return std::nullopt;
}

/// A double has room to round each of these only once for a float.
std::optional<Scalar> applyToFractions(std::string_view symbol, ScalarType type, double left, double right) {
    switch (symbol.front()) {
    case '+':
        return Scalar::fromDouble(type, left + right);
    case '-':
        return Scalar::fromDouble(type, left - right);
    case '*':
        return Scalar::fromDouble(type, left * right);
    case '/':
        return Scalar::fromDouble(type, left / right);
    default:
        return compareAs(symbol, left, right);
    }
}

Scalar wrappedTo(ScalarType type, std::uint64_t bits) {
    return Scalar::fromInteger(type, static_cast<std::int64_t>(bits));
}

std::optional<Scalar> divideIntegers(bool wantsRest, Scalar left, Scalar right) {
    if (right.bits == 0) {
        return std::nullopt;
    }
    if (!isSigned(left.type)) {
        return wrappedTo(left.type, wantsRest ? left.bits % right.bits : left.bits / right.bits);
    }
    // The lowest number divided by -1 would trap.
    if (right.toInteger() == -1) {
        return wrappedTo(left.type, wantsRest ? 0 : 0 - left.bits);
    }
    return Scalar::fromInteger(left.type,
                               wantsRest ? left.toInteger() % right.toInteger() : left.toInteger() / right.toInteger());
}

std::optional<Scalar> applyToIntegers(std::string_view symbol, Scalar left, Scalar right) {
    switch (symbol.front()) {
    case '+':
        return wrappedTo(left.type, left.bits + right.bits);
    case '-':
        return wrappedTo(left.type, left.bits - right.bits);
    case '*':
        return wrappedTo(left.type, left.bits * right.bits);
    case '&':
        return wrappedTo(left.type, left.bits & right.bits);
    case '|':
        return wrappedTo(left.type, left.bits | right.bits);
    case '^':
        return wrappedTo(left.type, left.bits ^ right.bits);
    case '/':
    case '%':
        return divideIntegers(symbol == "%", left, right);
    default:
        return isSigned(left.type) ? compareAs(symbol, left.toInteger(), right.toInteger())
                                   : compareAs(symbol, left.bits, right.bits);
    }
}

/// OpenCL C uses only as many bits of the distance as the type has room for.
Scalar shifted(bool leftwards, Scalar number, std::uint64_t distance) {
    distance &= 8 * sizeOf(number.type) - 1;
    if (leftwards || !isSigned(number.type)) {
        return wrappedTo(number.type, leftwards ? number.bits << distance : number.bits >> distance);
    }
    return Scalar::fromInteger(number.type, number.toInteger() >> distance);
}

} // namespace

Scalar converted(Scalar number, ScalarType type) {
    if (number.type == type) {
        return number;
    }
    return isFloating(number.type) || isFloating(type) ? Scalar::fromDouble(type, number.toDouble())
                                                       : Scalar::fromInteger(type, number.toInteger());
}

ScalarType commonType(ScalarType left, ScalarType right) {
    const ScalarType widest = std::max({left, right, ScalarType::Int});
    return widest == ScalarType::Half ? ScalarType::Float : widest;
}

std::optional<Scalar> applyUnary(std::string_view symbol, Scalar operand) {
    const Scalar number = converted(operand, commonType(operand.type, operand.type));
    switch (symbol.front()) {
    case '!':
        return truthOf(!isTrue(number));
    case '-':
        return isFloating(number.type) ? Scalar::fromDouble(number.type, -number.toDouble())
                                       : wrappedTo(number.type, 0 - number.bits);
    case '~':
        return isFloating(number.type) ? std::nullopt : std::optional(wrappedTo(number.type, ~number.bits));
    default:
        return number;
    }
}

std::optional<Scalar> applyBinary(std::string_view symbol, Scalar left, Scalar right) {
    const ScalarType type = commonType(left.type, right.type);
    if (isFloating(type)) {
        return applyToFractions(symbol, type, converted(left, type).toDouble(), converted(right, type).toDouble());
    }
    if (symbol == "<<" || symbol == ">>") {
        return shifted(symbol == "<<", converted(left, commonType(left.type, left.type)), right.bits);
    }
    return applyToIntegers(symbol, converted(left, type), converted(right, type));
}

} // namespace lanescope::debug
