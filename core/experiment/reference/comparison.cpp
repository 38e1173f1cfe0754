#include "core/experiment/reference/comparison.h"

#include "core/data/element.h"

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lanescope::spec {
namespace {

template <class Element>
std::optional<std::size_t> firstDifferentElement(std::span<const Element> result, std::span<const Element> expected,
                                                 double tolerance) {
    // A device may flush what lies below the smallest normal number, but only arithmetic does that.
    const double floor = tolerance > 0 ? smallestNormal(scalarTypeOf<Element>) : 0;
    const auto agree = [&](Element got, Element wanted) {
        if constexpr (isFloatingElement<Element>) {
            const auto actual = static_cast<double>(got);
            const auto exact = static_cast<double>(wanted);
            return actual == exact || (std::isnan(actual) && std::isnan(exact)) ||
                   (std::isfinite(exact) && std::abs(actual - exact) <= std::max(tolerance * std::abs(exact), floor));
        } else {
            return got == wanted;
        }
    };
    const auto [inResult, inExpected] = std::ranges::mismatch(result, expected, agree);
    return inResult == result.end() && inExpected == expected.end()
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(inResult - result.begin()));
}

void compareInAnyOrder(Verdict& verdict, const Array& result, const Comparison& comparison) {
    const auto got = sorted(result);
    const auto wanted = sorted(verdict.expected);
    const auto differs = firstDifference(got, wanted, comparison.tolerance);
    verdict.verified = !differs;
    verdict.headline = differs ? "Wrong values" : comparison.subject + " verified";
    verdict.remarks.push_back(
        differs ? fmt::format("With both sorted, the result has {} where the reference has {}.",
                              got[*differs].toString(), wanted[*differs].toString())
                : "The values are the right ones. Their order may change from run to run, so it is not compared.");
}

/// Sorts numbers by their bits, which for a signed or floating type are first put in the order of the values.
template <class Bits>
void sortBits(std::span<Bits> bits, ScalarType type) {
    constexpr auto sign = static_cast<Bits>(Bits{1} << (8 * sizeof(Bits) - 1));
    const Bits positiveMask = isSigned(type) || isFloating(type) ? sign : 0;
    const Bits negativeMask = isFloating(type) ? std::numeric_limits<Bits>::max() : positiveMask;
    for (auto& each : bits) {
        each ^= (each & sign) != 0 ? negativeMask : positiveMask;
    }
    boost::sort::spreadsort::integer_sort(bits.data(), bits.data() + bits.size());
    for (auto& each : bits) {
        each ^= (each & sign) == 0 ? negativeMask : positiveMask;
    }
}

bool holdsAll(ScalarType type, const Array& values) {
    const Array held = isFloating(type) ? values : converted(values, type);
    for (std::size_t index = 0; held.type() != values.type() && index < values.size(); ++index) {
        if (held[index].toDouble() != values[index].toDouble()) {
            return false;
        }
    }
    return true;
}

Verdict compareInResultsType(const Array& result, const Array& expected, const Comparison& comparison) {
    Verdict verdict{.expected = converted(expected, result.type())};
    if (comparison.ordered) {
        verdict.firstWrong = firstDifference(result, verdict.expected, comparison.tolerance);
    }
    if (!comparison.ordered && result.size() == expected.size()) {
        compareInAnyOrder(verdict, result, comparison);
    } else {
        conclude(verdict, result, comparison.subject);
    }
    remarkOnSpecialValues(verdict, result);
    return verdict;
}

} // namespace

std::optional<std::size_t> firstDifference(const Array& result, const Array& expected, double tolerance) {
    return visitType(result.type(), [&]<class Element>(Element) {
        return firstDifferentElement(result.as<Element>(), expected.as<Element>(), tolerance);
    });
}

Array flagsOf(std::size_t length, const std::function<bool(std::size_t)>& isSet) {
    return Array::build(ScalarType::UChar, length, [&](std::span<std::byte> flags) {
        for (std::size_t position = 0; position < length; ++position) {
            flags[position] = isSet(position) ? std::byte{1} : std::byte{};
        }
    });
}

void flagWrongValues(Verdict& verdict, const Array& result) {
    if (!verdict.firstWrong || !verdict.wrong.empty() || verdict.expected.size() != result.size()) {
        return;
    }
    const auto errorAt = [&](std::size_t position) {
        const Scalar got = result[position];
        const Scalar wanted = verdict.expected[position];
        if (got == wanted || (std::isnan(got.toDouble()) && std::isnan(wanted.toDouble()))) {
            return 0.0;
        }
        const double error = std::abs(got.toDouble() - wanted.toDouble());
        return isFloating(got.type) && std::isfinite(error) ? error : HUGE_VAL;
    };
    const double first = errorAt(*verdict.firstWrong);
    const double digits = std::sqrt(roundoff(result.type()));
    verdict.wrong = flagsOf(result.size(), [&](std::size_t position) {
        const double error = errorAt(position);
        const double scale = std::abs(verdict.expected[position].toDouble());
        return position == verdict.firstWrong || (position > verdict.firstWrong && first > 0 && error > 0 &&
                                                  (error >= first / 2 || error > digits * std::max(scale, 1.0)));
    });
}

Verdict judgeWithoutLoss(const Array& result, const Array& values, const std::function<Verdict(const Array&)>& judge) {
    if (holdsAll(result.type(), values)) {
        return judge(result);
    }
    Verdict verdict = judge(converted(result, values.type()));
    verdict.expected = converted(verdict.expected, result.type());
    if (!verdict.verified) {
        verdict.remarks.push_back(fmt::format("The result is {}, which cannot hold every {} that goes into it.",
                                              nameOf(result.type()), nameOf(values.type())));
    }
    return verdict;
}

Verdict compare(const Array& result, const Array& expected, const Comparison& comparison) {
    return judgeWithoutLoss(result, expected,
                            [&](const Array& wide) { return compareInResultsType(wide, expected, comparison); });
}

void conclude(Verdict& verdict, const Array& result, const std::string& subject, bool quotesValue) {
    const auto& expected = verdict.expected;
    verdict.verified = !verdict.firstWrong && result.size() == expected.size();
    if (verdict.firstWrong >= std::min(result.size(), expected.size())) {
        verdict.firstWrong.reset();
    }
    if (result.size() != expected.size()) {
        verdict.headline = fmt::format("Length {}, expected {}", result.size(), expected.size());
        verdict.remarks.push_back(
            fmt::format("The result has a length of {}, and the reference of {}.", result.size(), expected.size()));
    } else if (quotesValue && result.size() == 1) {
        verdict.headline = fmt::format("{} {}{}", subject, result[0].toString(),
                                       verdict.verified ? " verified" : ", expected " + expected[0].toString());
    } else if (const auto wrong = verdict.firstWrong) {
        verdict.headline =
            fmt::format("{} at index {}, expected {}", result[*wrong].toString(), *wrong, expected[*wrong].toString());
    } else {
        verdict.headline = subject + " verified";
    }
    if (const auto wrong = verdict.firstWrong; wrong && result.size() > 1) {
        verdict.remarks.push_back(fmt::format("The first wrong value is at index {}: {} where the reference has {}.",
                                              *wrong, result[*wrong].toString(), expected[*wrong].toString()));
    }
}

void remarkOnSpecialValues(Verdict& verdict, const Array& result) {
    const auto remark = [&](auto matches, std::string_view what, std::string_view why) {
        visitType(result.type(), [&]<class Element>(Element) {
            if constexpr (isFloatingElement<Element>) {
                const auto values = result.as<Element>();
                const auto found =
                    std::ranges::find_if(values, [&](Element x) { return matches(static_cast<double>(x)); });
                if (found != values.end()) {
                    const auto where = values.size() == 1
                                           ? "The result is"
                                           : fmt::format("Value {} of the result is", found - values.begin());
                    verdict.remarks.push_back(fmt::format("{} {}. {}", where, what, why));
                }
            }
        });
    };
    remark([](double value) { return std::isnan(value); }, "NaN",
           "A NaN comes from the input or from an undefined operation such as inf − inf or 0 × inf, and spreads to "
           "every sum or product that uses it.");
    remark([](double value) { return std::isinf(value); }, "infinite",
           "An infinity comes from the input, from overflow or division by zero, or is the identity of min or max.");
    remark([](double value) { return value == 0 && std::signbit(value); }, "a negative zero",
           "It equals 0, and only its sign differs.");
}

double roundoff(ScalarType type) {
    return type == ScalarType::Half ? 0x1p-11 : type == ScalarType::Float ? 0x1p-24 : isFloating(type) ? 0x1p-53 : 0;
}

double smallestNormal(ScalarType type) {
    return type == ScalarType::Half ? 0x1p-14 : type == ScalarType::Float ? 0x1p-126 : 0x1p-1022;
}

Array converted(const Array& values, ScalarType type) {
    if (values.type() == type) {
        return values;
    }
    return Array::build(type, values.size(), [&](std::span<std::byte> bytes) {
        const bool whole = !isFloating(values.type()) && !isFloating(type);
        const auto size = sizeOf(type);
        for (std::size_t index = 0; index < values.size(); ++index) {
            const auto value = whole ? Scalar::fromInteger(type, values[index].toInteger())
                                     : Scalar::fromDouble(type, values[index].toDouble());
            std::memcpy(&bytes[index * size], &value.bits, size);
        }
    });
}

Array sorted(const Array& values) {
    return Array::build(values.type(), values.size(), [&](std::span<std::byte> bytes) {
        std::ranges::copy(values.bytes(), bytes.begin());
        switch (sizeOf(values.type())) {
        case 1:
            return sortBits(elementsIn<std::uint8_t>(bytes), values.type());
        case 2:
            return sortBits(elementsIn<std::uint16_t>(bytes), values.type());
        case 4:
            return sortBits(elementsIn<std::uint32_t>(bytes), values.type());
        default:
            return sortBits(elementsIn<std::uint64_t>(bytes), values.type());
        }
    });
}

} // namespace lanescope::spec
