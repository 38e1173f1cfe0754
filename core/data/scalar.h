#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lanescope {

enum class ScalarType : std::uint8_t { Char, UChar, Short, UShort, Int, UInt, Long, ULong, Half, Float, Double };

std::size_t sizeOf(ScalarType type);
bool isFloating(ScalarType type);
bool isSigned(ScalarType type);
/// The OpenCL C spelling, such as "uchar".
std::string_view nameOf(ScalarType type);
std::optional<ScalarType> scalarTypeNamed(std::string_view name);

/// One number, exactly as the device holds it.
struct Scalar {
    ScalarType type = ScalarType::Int;
    /// The number's bytes, little-endian, with zeros above them.
    std::uint64_t bits = 0;

    static Scalar fromBytes(ScalarType type, const std::byte* bytes);
    /// Converts as a C cast would.
    static Scalar fromInteger(ScalarType type, std::int64_t number);
    static Scalar fromDouble(ScalarType type, double number);
    /// Throws InputError, naming the cause, if the text is not a number or does not fit the type.
    static Scalar parse(ScalarType type, std::string_view text);

    [[nodiscard]] double toDouble() const;
    /// Integer types only. A `ulong` above the largest `long` wraps.
    [[nodiscard]] std::int64_t toInteger() const;
    /// The shortest text that parses back to the same number: "-3", "0.1", "-0", "nan", "inf".
    [[nodiscard]] std::string toString() const;

    bool operator==(const Scalar&) const = default;
};

} // namespace lanescope
