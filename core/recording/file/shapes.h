#pragma once

#include "core/data/array.h"
#include "core/program/serialization.h"

// How the file sees a type. Field lists come from core/program/serialization.h, but the bytes do not come from
// cereal's archives, which believe every length and enumerator that they read.

namespace lanescope::shapes {

template <class Type, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

/// A vector, a Table or a string.
template <class Type>
concept Sequence = requires(Type sequence) { sequence.reserve(1); };

/// A std::array or a pair.
template <class Type>
concept Tuple = requires { std::tuple_size<Type>::value; };

template <class Type, class Visitor>
void forEachField(Type& record, Visitor visitor) {
    auto visitAll = [&](auto&... fields) { (visitor(fields), ...); };
    if constexpr (Tuple<Type>) {
        std::apply(visitAll, record);
    } else {
        serialize(visitAll, record);
    }
}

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

/// Appends a text that changes whenever the bytes stored for the type, or the meaning of its enumerators, do.
template <class Type>
void describe(std::string& text) {
    text += '(';
    if constexpr (std::is_enum_v<Type>) {
        for (const auto name : enumeratorNames<Type>) {
            text.append(name).append(",");
        }
        describe<std::underlying_type_t<Type>>(text);
    } else if constexpr (std::is_same_v<Type, char> || std::is_same_v<Type, bool>) {
        text += std::is_same_v<Type, char> ? "char" : "bool";
    } else if constexpr (std::is_arithmetic_v<Type>) {
        text += (std::is_floating_point_v<Type> ? "f"
                 : std::is_signed_v<Type>       ? "i"
                                                : "u") +
                std::to_string(sizeof(Type));
    } else if constexpr (std::is_same_v<Type, Array>) {
        describe<ScalarType>(text += "array");
    } else if constexpr (std::is_same_v<Type, std::filesystem::path>) {
        text += "path";
    } else if constexpr (Sequence<Type> || isA<Type, std::optional> || isA<Type, std::map>) {
        describe<typename Type::value_type>(text += isA<Type, std::optional> ? "optional" : "list");
    } else if constexpr (isA<Type, std::shared_ptr>) {
        describe<std::remove_const_t<typename Type::element_type>>(text);
    } else if constexpr (isA<Type, std::variant>) {
        text += "variant";
        [&]<class... Choices>(std::variant<Choices...>*) {
            (describe<Choices>(text), ...);
        }(static_cast<Type*>(nullptr));
    } else {
        Type record{};
        forEachField(record, [&]<class Field>(const Field&) { describe<Field>(text); });
    }
    text += ')';
}

} // namespace lanescope::shapes
