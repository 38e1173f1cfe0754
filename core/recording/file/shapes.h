#pragma once

#include "core/base/index.h"

#include <array>
#include <string_view>
#include <tuple>

// The kinds of type that a file tells apart.

namespace lanescope::shapes {

template <class Type, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

/// A vector, a Table or a string.
template <class Type>
concept Sequence = requires(Type sequence) { sequence.reserve(1); };

/// A string, which may be in any encoding, or a vector of bytes.
template <class Type>
concept Bytes = Sequence<Type> && (std::is_same_v<typename Type::value_type, char> ||
                                   std::is_same_v<typename Type::value_type, std::byte>);

/// A std::array or a pair.
template <class Type>
concept Tuple = requires { std::tuple_size<Type>::value; };

/// Empty for a value that has no name, which GCC and Clang both print as a cast.
template <auto Value>
constexpr std::string_view enumeratorName() {
    const std::string_view signature = __PRETTY_FUNCTION__;
    const auto start = signature.find("Value = ");
    const auto value = signature.substr(start, signature.find_first_of(";]", start) - start);
    return value.find(')') == std::string_view::npos ? value.substr(value.rfind(':') + 1) : "";
}

template <class Enum, std::size_t... Values>
constexpr auto enumeratorNamesOf(std::index_sequence<Values...> /*values*/) {
    return std::array{enumeratorName<static_cast<Enum>(Values)>()...};
}

/// By value.
template <class Enum>
inline constexpr auto enumeratorNames = enumeratorNamesOf<Enum>(std::make_index_sequence<64>());

} // namespace lanescope::shapes
