#pragma once

#include "core/data/scalar.h"

namespace lanescope {

enum class ChannelOrder : std::uint8_t { R, A, Rg, Ra, Rgba, Bgra, Argb, Intensity, Luminance };

/// How the numbers of a buffer stand for pixels.
struct ImageFormat {
    ChannelOrder order = ChannelOrder::R;
    ScalarType type = ScalarType::Float;
    /// The integers stand for numbers from 0, or -1, to 1.
    bool normalized = false;

    [[nodiscard]] std::uint32_t channels() const;
    [[nodiscard]] std::size_t pixelBytes() const { return channels() * sizeOf(type); }
    /// What a kernel must read and write the pixels as: Float, Int or UInt.
    [[nodiscard]] ScalarType colourType() const;
    /// "RGBA UNORM_INT8". The channel type must be one of channelTypes.
    [[nodiscard]] std::string toString() const;

    bool operator==(const ImageFormat&) const = default;
};

/// A cl_channel_order.
struct ChannelOrderInfo {
    ChannelOrder order;
    std::string_view name;
    std::uint32_t code;
    /// What is stored, as letters of "rgba".
    std::string_view stored;
    /// For each of a colour's four components: a letter of `stored`, '0' or '1'.
    std::string_view colour;
};

/// A cl_channel_type.
struct ChannelTypeInfo {
    ScalarType type;
    bool normalized;
    std::string_view name;
    std::uint32_t code;
};

inline constexpr std::array<ChannelOrderInfo, 9> channelOrders{{
    {ChannelOrder::R, "R", 0x10B0, "r", "r001"},
    {ChannelOrder::A, "A", 0x10B1, "a", "000a"},
    {ChannelOrder::Rg, "RG", 0x10B2, "rg", "rg01"},
    {ChannelOrder::Ra, "RA", 0x10B3, "ra", "r00a"},
    {ChannelOrder::Rgba, "RGBA", 0x10B5, "rgba", "rgba"},
    {ChannelOrder::Bgra, "BGRA", 0x10B6, "bgra", "rgba"},
    {ChannelOrder::Argb, "ARGB", 0x10B7, "argb", "rgba"},
    {ChannelOrder::Intensity, "INTENSITY", 0x10B8, "r", "rrrr"},
    {ChannelOrder::Luminance, "LUMINANCE", 0x10B9, "r", "rrr1"},
}};

inline constexpr std::array<ChannelTypeInfo, 12> channelTypes{{
    {ScalarType::Char, true, "SNORM_INT8", 0x10D0},
    {ScalarType::Short, true, "SNORM_INT16", 0x10D1},
    {ScalarType::UChar, true, "UNORM_INT8", 0x10D2},
    {ScalarType::UShort, true, "UNORM_INT16", 0x10D3},
    {ScalarType::Char, false, "SIGNED_INT8", 0x10D7},
    {ScalarType::Short, false, "SIGNED_INT16", 0x10D8},
    {ScalarType::Int, false, "SIGNED_INT32", 0x10D9},
    {ScalarType::UChar, false, "UNSIGNED_INT8", 0x10DA},
    {ScalarType::UShort, false, "UNSIGNED_INT16", 0x10DB},
    {ScalarType::UInt, false, "UNSIGNED_INT32", 0x10DC},
    {ScalarType::Half, false, "HALF_FLOAT", 0x10DD},
    {ScalarType::Float, false, "FLOAT", 0x10DE},
}};

constexpr const ChannelOrderInfo& channelOrderOf(const ImageFormat& format) {
    return channelOrders[static_cast<std::size_t>(format.order)];
}

/// Null if OpenCL has none such.
const ChannelTypeInfo* channelTypeOf(const ImageFormat& format);

// The capture layer links nothing, so what it needs is inline.

inline std::uint32_t ImageFormat::channels() const {
    return static_cast<std::uint32_t>(channelOrderOf(*this).stored.size());
}

/// Nothing for a format that Lanescope does not know.
inline std::optional<ImageFormat> imageFormatOfCodes(std::uint32_t orderCode, std::uint32_t typeCode) {
    for (const ChannelOrderInfo& order : channelOrders) {
        for (const ChannelTypeInfo& type : channelTypes) {
            if (order.code == orderCode && type.code == typeCode) {
                return ImageFormat{order.order, type.type, type.normalized};
            }
        }
    }
    return std::nullopt;
}

/// "f", "i" or "ui", as read_image and write_image end for a colour type.
std::string_view imageFunctionSuffix(ScalarType colourType);

/// In the order of OpenCL's constants.
enum class Addressing : std::uint8_t { None, ClampToEdge, Clamp, Repeat, MirroredRepeat };

struct SamplerArgument {
    bool normalized = false;
    Addressing addressing = Addressing::ClampToEdge;
    bool linear = false;

    /// The bits that Clang's CLK_ constants give it.
    static constexpr std::uint32_t normalizedBit = 1;
    static constexpr std::uint32_t addressingShift = 1;
    static constexpr std::uint32_t addressingMask = 7;
    static constexpr std::uint32_t linearBit = 0x20;

    static SamplerArgument fromBits(std::uint32_t bits);
    [[nodiscard]] std::uint32_t bits() const;
    /// Its three CLK_ constants.
    [[nodiscard]] std::array<std::string_view, 3> constants() const;
    /// Those joined with " | ".
    [[nodiscard]] std::string toString() const;
};

} // namespace lanescope
