#include "core/program/image.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {

const ChannelTypeInfo* channelTypeOf(const ImageFormat& format) {
    const auto* found = std::ranges::find_if(channelTypes, [&](const ChannelTypeInfo& each) {
        return each.type == format.type && each.normalized == format.normalized;
    });
    return found == channelTypes.end() ? nullptr : found;
}

std::string_view imageFunctionSuffix(ScalarType colourType) {
    return isFloating(colourType) ? "f" : isSigned(colourType) ? "i" : "ui";
}

ScalarType ImageFormat::colourType() const {
    return normalized || isFloating(type) ? ScalarType::Float : isSigned(type) ? ScalarType::Int : ScalarType::UInt;
}

std::string ImageFormat::toString() const {
    return fmt::format("{} {}", channelOrderOf(*this).name, channelTypeOf(*this)->name);
}

SamplerArgument SamplerArgument::fromBits(std::uint32_t bits) {
    const auto addressing = static_cast<Addressing>(bits >> addressingShift & addressingMask);
    return {(bits & normalizedBit) != 0, std::min(addressing, Addressing::MirroredRepeat), (bits & linearBit) != 0};
}

std::uint32_t SamplerArgument::bits() const {
    return (normalized ? normalizedBit : 0) | static_cast<std::uint32_t>(addressing) << addressingShift |
           (linear ? linearBit : 0);
}

std::array<std::string_view, 3> SamplerArgument::constants() const {
    constexpr std::array modes{"CLK_ADDRESS_NONE", "CLK_ADDRESS_CLAMP_TO_EDGE", "CLK_ADDRESS_CLAMP",
                               "CLK_ADDRESS_REPEAT", "CLK_ADDRESS_MIRRORED_REPEAT"};
    return {normalized ? "CLK_NORMALIZED_COORDS_TRUE" : "CLK_NORMALIZED_COORDS_FALSE",
            modes.at(static_cast<std::size_t>(addressing)), linear ? "CLK_FILTER_LINEAR" : "CLK_FILTER_NEAREST"};
}

std::string SamplerArgument::toString() const {
    return fmt::format("{}", fmt::join(constants(), " | "));
}

} // namespace lanescope
