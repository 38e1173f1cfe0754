#pragma once

#include "core/data/scalar.h"

#include <cstring>
#include <limits>
#include <type_traits>

namespace lanescope {

/// IEEE binary16, with the compiler's own arithmetic. The standard library's traits and <cmath> do not know it:
/// use the traits below, and cast to double for the rest.
using Half = _Float16;

/// Calls `visitor` with a zero of the C++ type that holds one element:
/// `visitType(array.type(), [&]<class Element>(Element) { use(array.as<Element>()); })`.
template <class Visitor>
decltype(auto) visitType(ScalarType type, Visitor&& visitor) {
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in type alone.
    switch (type) {
    case ScalarType::Char:
        return visitor(std::int8_t{});
    case ScalarType::UChar:
        return visitor(std::uint8_t{});
    case ScalarType::Short:
        return visitor(std::int16_t{});
    case ScalarType::UShort:
        return visitor(std::uint16_t{});
    case ScalarType::Int:
        return visitor(std::int32_t{});
    case ScalarType::UInt:
        return visitor(std::uint32_t{});
    case ScalarType::Long:
        return visitor(std::int64_t{});
    case ScalarType::ULong:
        return visitor(std::uint64_t{});
    case ScalarType::Half:
        return visitor(Half{});
    case ScalarType::Float:
        return visitor(float{});
    case ScalarType::Double:
        break;
    }
    // NOLINTEND(bugprone-branch-clone)
    return visitor(double{});
}

template <class Element>
inline constexpr bool isFloatingElement = !std::is_integral_v<Element>;

template <class Element>
inline constexpr ScalarType scalarTypeOf = [] {
    using enum ScalarType;
    if constexpr (isFloatingElement<Element>) {
        return sizeof(Element) == 2 ? Half : sizeof(Element) == 4 ? Float : Double;
    } else if constexpr (std::is_signed_v<Element>) {
        return sizeof(Element) == 1 ? Char : sizeof(Element) == 2 ? Short : sizeof(Element) == 4 ? Int : Long;
    } else {
        return sizeof(Element) == 1 ? UChar : sizeof(Element) == 2 ? UShort : sizeof(Element) == 4 ? UInt : ULong;
    }
}();

template <class Element>
Scalar toScalar(Element element) {
    Scalar scalar{scalarTypeOf<Element>, 0};
    std::memcpy(&scalar.bits, &element, sizeof element);
    return scalar;
}

/// The scalar must be of the element's type.
template <class Element>
Element toElement(Scalar scalar) {
    Element element{};
    std::memcpy(&element, &scalar.bits, sizeof element);
    return element;
}

} // namespace lanescope
