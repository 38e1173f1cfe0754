#include "core/data/scalar.h"

#include "core/data/element.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>

namespace lanescope {
namespace {

static_assert(std::endian::native == std::endian::little, "Scalars and files hold numbers little-endian.");

constexpr std::array<std::string_view, scalarTypes.size()> typeNames{
    "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"};

constexpr double largestHalf = 65504;

std::string shortestHalfText(Half number) {
    for (int digits = 1;; ++digits) {
        auto text = fmt::format("{:.{}g}", static_cast<double>(number), digits);
        double parsed = 0;
        std::from_chars(text.data(), text.data() + text.size(), parsed);
        if (static_cast<Half>(parsed) == number) {
            return text;
        }
    }
}

template <class Element>
std::string floatingText(Element number) {
    const auto wide = static_cast<double>(number);
    if (std::isnan(wide)) {
        return "nan";
    }
    // The shortest text for the half 32768 is "32770", which would look like a wrong sum.
    if (std::abs(wide) < 1e10 && wide == std::trunc(wide)) {
        return wide == 0 && std::signbit(wide) ? "-0" : std::to_string(static_cast<std::int64_t>(wide));
    }
    if constexpr (std::is_same_v<Element, Half>) {
        return shortestHalfText(number);
    } else {
        return fmt::format("{}", number);
    }
}

} // namespace

std::string_view nameOf(ScalarType type) {
    return typeNames.at(static_cast<std::size_t>(type));
}

std::optional<ScalarType> scalarTypeNamed(std::string_view name) {
    for (const auto type : scalarTypes) {
        if (nameOf(type) == name) {
            return type;
        }
    }
    return std::nullopt;
}

Scalar Scalar::fromBytes(ScalarType type, const std::byte* bytes) {
    return visitType(type, [&](auto element) {
        std::memcpy(&element, bytes, sizeof element);
        return toScalar(element);
    });
}

Scalar Scalar::fromInteger(ScalarType type, std::int64_t number) {
    return visitType(type, [&]<class Element>(Element) { return toScalar(static_cast<Element>(number)); });
}

Scalar Scalar::fromDouble(ScalarType type, double number) {
    return visitType(type, [&]<class Element>(Element zero) {
        if constexpr (!isFloatingElement<Element>) {
            using Limits = std::numeric_limits<Element>;
            if (std::isnan(number)) {
                return toScalar(zero);
            }
            if (number <= static_cast<double>(Limits::min()) || number >= static_cast<double>(Limits::max())) {
                return toScalar(number > 0 ? Limits::max() : Limits::min());
            }
        }
        return toScalar(static_cast<Element>(number));
    });
}

Scalar Scalar::lowest(ScalarType type) {
    return fromDouble(type, isFloating(type) ? -highest(type).toDouble() : std::numeric_limits<double>::lowest());
}

Scalar Scalar::highest(ScalarType type) {
    return visitType(type, []<class Element>(Element) {
        if constexpr (std::is_same_v<Element, Half>) {
            return toScalar(static_cast<Half>(largestHalf));
        } else {
            return toScalar(std::numeric_limits<Element>::max());
        }
    });
}

double Scalar::toDouble() const {
    return visitType(type, [&]<class Element>(Element) { return static_cast<double>(toElement<Element>(*this)); });
}

std::int64_t Scalar::toInteger() const {
    const auto unusedBits = 64 - 8 * sizeOf(type);
    return isSigned(type) ? static_cast<std::int64_t>(bits << unusedBits) >> unusedBits
                          : static_cast<std::int64_t>(bits);
}

std::string Scalar::toString() const {
    return visitType(type, [&]<class Element>(Element) {
        if constexpr (isFloatingElement<Element>) {
            return floatingText(toElement<Element>(*this));
        } else {
            return std::to_string(toElement<Element>(*this));
        }
    });
}

} // namespace lanescope
