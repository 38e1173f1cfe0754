#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lanescope {

enum class ScalarType : std::uint8_t { Char, UChar, Short, UShort, Int, UInt, Long, ULong, Half, Float, Double };

inline constexpr std::array scalarTypes{ScalarType::Char, ScalarType::UChar, ScalarType::Short, ScalarType::UShort,
                                        ScalarType::Int,  ScalarType::UInt,  ScalarType::Long,  ScalarType::ULong,
                                        ScalarType::Half, ScalarType::Float, ScalarType::Double};

constexpr std::size_t sizeOf(ScalarType type) {
    constexpr std::array<std::uint8_t, scalarTypes.size()> sizes{1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
    return sizes[static_cast<std::size_t>(type)];
}

constexpr bool isFloating(ScalarType type) {
    return type >= ScalarType::Half;
}

/// True of the floating types too.
constexpr bool isSigned(ScalarType type) {
    return type != ScalarType::UChar && type != ScalarType::UShort && type != ScalarType::UInt &&
           type != ScalarType::ULong;
}

/// The OpenCL C spelling, such as "uchar".
std::string_view nameOf(ScalarType type);
std::optional<ScalarType> scalarTypeNamed(std::string_view name);

/// One number, exactly as the device holds it.
struct Scalar {
    ScalarType type = ScalarType::Int;
    /// The number's bytes, little-endian, with zeros above them.
    std::uint64_t bits = 0;

    static Scalar fromBytes(ScalarType type, const std::byte* bytes);
    /// Converts as a C cast would. Where that is undefined, it saturates, and NaN gives zero.
    static Scalar fromInteger(ScalarType type, std::int64_t number);
    static Scalar fromDouble(ScalarType type, double number);
    /// The ends of the type's finite range.
    static Scalar lowest(ScalarType type);
    static Scalar highest(ScalarType type);
    /// Throws InputError, naming the cause, if the text is not a number or does not fit the type.
    static Scalar parse(ScalarType type, std::string_view text);

    [[nodiscard]] double toDouble() const;
    /// Integer types only. A `ulong` above the largest `long` wraps.
    [[nodiscard]] std::int64_t toInteger() const;
    /// The shortest text that parses back to the same number: "-3", "0.1", "-0", "nan", "inf".
    /// A whole number of up to ten digits is spelled out exactly.
    [[nodiscard]] std::string toString() const;

    bool operator==(const Scalar&) const = default;
};

} // namespace lanescope
