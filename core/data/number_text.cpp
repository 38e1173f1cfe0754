#include "core/data/number_text.h"

#include "core/base/error.h"
#include "core/data/element.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lanescope {
namespace {

/// Like std::from_chars, but the number must be the whole text.
template <class Number, class... Options>
Misfit readWhole(std::string_view text, Number& number, Options... options) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, options...);
    if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
        return Misfit::NotANumber;
    }
    return error == std::errc() ? Misfit::None : Misfit::OutOfRange;
}

bool isHexadecimal(std::string_view digits) {
    return digits.starts_with("0x") || digits.starts_with("0X");
}

std::string_view withoutLiteralSuffix(std::string_view digits) {
    if (digits.empty() || isDigit(digits.back())) {
        return digits;
    }
    for (const std::string_view suffix : {"ull", "ULL", "ul", "UL", "ll", "LL", "u", "U", "l", "L"}) {
        if (digits.ends_with(suffix) && digits.find_first_of(".nN") == std::string_view::npos) {
            return digits.substr(0, digits.size() - suffix.size());
        }
    }
    // Only after a point or an exponent, as in C: "20F" is more likely a temperature.
    const bool isFloatLiteral = !isHexadecimal(digits) && digits.find_first_of(".eE") != std::string_view::npos;
    return isFloatLiteral && (digits.ends_with('f') || digits.ends_with('F')) ? digits.substr(0, digits.size() - 1)
                                                                              : digits;
}

/// A decimal such as "12.50e3", as its digits and a power of ten.
struct Decimal {
    std::string significant;
    std::int64_t exponent = 0;

    explicit Decimal(std::string_view text) {
        const auto mantissa = text.substr(0, text.find_first_of("eE"));
        if (mantissa.size() < text.size()) {
            auto power = text.substr(mantissa.size() + 1);
            power.remove_prefix(power.starts_with('+') ? 1 : 0);
            // An exponent too long to read keeps this value.
            int written = power.starts_with('-') ? std::numeric_limits<int>::min() : std::numeric_limits<int>::max();
            readWhole(power, written);
            exponent = written;
        }
        if (const auto point = mantissa.find('.'); point != std::string_view::npos) {
            exponent -= static_cast<std::int64_t>(mantissa.size() - point - 1);
        }
        std::ranges::copy_if(mantissa, std::back_inserter(significant), isDigit);
        for (; significant.ends_with('0'); ++exponent) {
            significant.pop_back();
        }
    }
};

/// Works on the digits, because a double would round 9007199254740993.0 and take 1.00000000000000001 for whole.
Misfit readMagnitude(std::string_view digits, std::uint64_t& magnitude) {
    if (const auto misfit = readWhole(digits, magnitude); misfit != Misfit::NotANumber) {
        return misfit;
    }
    if (isHexadecimal(digits)) {
        return readWhole(digits.substr(2), magnitude, 16);
    }
    double rounded = 0;
    if (readWhole(digits, rounded) == Misfit::NotANumber) {
        return Misfit::NotANumber;
    }
    if (!std::isfinite(rounded)) {
        return Misfit::NotWhole;
    }
    const Decimal decimal(digits);
    if (decimal.significant.empty()) {
        magnitude = 0;
        return Misfit::None;
    }
    if (decimal.exponent < 0) {
        return Misfit::NotWhole;
    }
    const auto zeros = std::min<std::int64_t>(decimal.exponent, std::numeric_limits<std::uint64_t>::digits10 + 1);
    return readWhole(decimal.significant + std::string(zeros, '0'), magnitude);
}

template <class Element>
ParsedNumber parseInteger(bool negative, std::string_view digits) {
    std::uint64_t magnitude = 0;
    auto misfit = readMagnitude(digits, magnitude);
    const std::uint64_t highest = std::numeric_limits<Element>::max();
    const std::uint64_t deepest = std::is_signed_v<Element> ? highest + 1 : 0;
    if (misfit == Misfit::None && magnitude > (negative ? deepest : highest)) {
        misfit = Misfit::OutOfRange;
    }
    return {toScalar(static_cast<Element>(negative ? 0 - magnitude : magnitude)), misfit};
}

template <class Element>
ParsedNumber parseFloating(bool negative, std::string_view digits) {
    std::conditional_t<std::is_same_v<Element, float>, float, double> number = 0;
    auto misfit = Misfit::None;
    if (isHexadecimal(digits) && digits.size() > 2 && digits[2] != '-') {
        misfit = readWhole(digits.substr(2), number, std::chars_format::hex);
    } else {
        misfit = readWhole(digits, number);
        if (misfit == Misfit::OutOfRange) {
            const Decimal decimal(digits);
            const auto leadingZeros = decimal.significant.find_first_not_of('0');
            const auto order = decimal.exponent + static_cast<std::int64_t>(decimal.significant.size() - leadingZeros);
            misfit = order < 0 ? Misfit::TooSmall : misfit;
        }
    }
    const auto element = static_cast<Element>(negative ? -number : number);
    if constexpr (std::is_same_v<Element, Half>) {
        const auto rounded = static_cast<double>(element);
        if (std::isinf(rounded) && std::isfinite(number)) {
            misfit = Misfit::OutOfRange;
        } else if (misfit == Misfit::None && rounded == 0 && number != 0) {
            misfit = Misfit::TooSmall;
        }
    }
    return {toScalar(element), misfit};
}

} // namespace

ParsedNumber parseNumber(ScalarType type, std::string_view text) {
    const bool negative = text.starts_with('-');
    const auto digits = withoutLiteralSuffix(text.substr(negative || text.starts_with('+') ? 1 : 0));
    if (digits.starts_with('-')) {
        return {{type}, Misfit::NotANumber};
    }
    return visitType(type, [&]<class Element>(Element) {
        if constexpr (isFloatingElement<Element>) {
            return parseFloating<Element>(negative, digits);
        } else {
            return parseInteger<Element>(negative, digits);
        }
    });
}

std::string describeMisfit(Misfit misfit, ScalarType type, std::string_view text) {
    switch (misfit) {
    case Misfit::NotWhole:
        return fmt::format("{} is not a whole number, and the type is {}", quoteText(text), nameOf(type));
    case Misfit::OutOfRange:
        return fmt::format("{} does not fit {}, which holds {} to {}", quoteText(text), nameOf(type),
                           Scalar::lowest(type).toString(), Scalar::highest(type).toString());
    case Misfit::TooSmall:
        return fmt::format("{} is too small for {}, which would make it zero", quoteText(text), nameOf(type));
    case Misfit::None:
    case Misfit::NotANumber:
        break;
    }
    return fmt::format("{} is not a number", quoteText(text));
}

std::string quoteText(std::string_view text) {
    const auto continuesCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    auto length = std::min<std::size_t>(text.size(), 40);
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return fmt::format("\"{}{}\"", shown, length < text.size() ? "…" : "");
}

std::string_view trimBlanks(std::string_view text) {
    const auto isBlank = [](char character) { return character == ' ' || (character >= '\t' && character <= '\r'); };
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

Scalar Scalar::parse(ScalarType type, std::string_view text) {
    const auto [value, misfit] = parseNumber(type, trimBlanks(text));
    if (misfit != Misfit::None) {
        throw InputError(describeMisfit(misfit, type, trimBlanks(text)) + ".");
    }
    return value;
}

} // namespace lanescope
