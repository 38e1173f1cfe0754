#include "core/experiment/plan/images.h"

#include "core/data/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace lanescope::spec {
namespace {

/// In capitals, and parted by blanks, commas or bars.
std::vector<std::string> constantsIn(const Text& given, const Values& values) {
    std::string text = expand(given, values);
    for (char& letter : text) {
        const bool isSmall = letter >= 'a' && letter <= 'z';
        letter = letter == '|' || letter == ',' ? ' ' : isSmall ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

std::string_view withoutPrefix(std::string_view word, std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        word.remove_prefix(word.starts_with(prefix) ? prefix.size() : 0);
    }
    return word;
}

template <class Part>
void stateOnce(std::optional<Part>& part, Part value, const Text& given) {
    if (std::exchange(part, value)) {
        refuse(given.place, fmt::format("{} makes the same choice twice.", quoteText(given.text)));
    }
}

std::string namesIn(const auto& table) {
    std::vector<std::string_view> names;
    std::ranges::transform(table, std::back_inserter(names), [](const auto& entry) { return entry.name; });
    return fmt::format("{}", fmt::join(names, ", "));
}

ChannelOrder usualOrder(const Buffer& buffer, bool hasOwnSize, const Place& place) {
    const std::size_t channels = buffer.shape.channels;
    if (channels == 2 || channels == 4) {
        return channels == 2 ? ChannelOrder::Rg : ChannelOrder::Rgba;
    }
    if (channels != 1 && !hasOwnSize) {
        refuse(place, fmt::format("{} has {} channels, and an image has 1, 2 or 4.", buffer.name, channels));
    }
    return ChannelOrder::R;
}

ImageFormat formatFor(const KernelParameter& parameter, const Buffer& buffer, const std::vector<Text>& given,
                      const Values& values) {
    const Place& place = given.back().place;
    const StatedFormat stated = statedFormat(given, values);
    const bool mayNormalize =
        isFloating(colourTypeOf(parameter)) && !isFloating(buffer.type) && sizeOf(buffer.type) <= 2;
    const ImageFormat format{stated.order ? *stated.order : usualOrder(buffer, given.size() > 2, place), buffer.type,
                             stated.channelType ? stated.channelType->normalized : mayNormalize};
    if (stated.channelType && stated.channelType->type != buffer.type) {
        refuse(place, fmt::format("{} holds {}, and {} takes {}.", buffer.name, nameOf(buffer.type),
                                  stated.channelType->name, nameOf(stated.channelType->type)));
    }
    if (channelTypeOf(format) == nullptr) {
        refuse(place, fmt::format("{} is an image, which cannot hold {}.", buffer.name, nameOf(buffer.type)));
    }
    return format;
}

} // namespace

ScalarType colourTypeOf(const KernelParameter& image) {
    // A signature that only the driver could give does not say.
    return image.type.shape == ValueType::Shape::Opaque ? image.type.scalar : ScalarType::Float;
}

StatedFormat statedFormat(const std::vector<Text>& given, const Values& values) {
    StatedFormat stated;
    if (given.empty() || given.size() % 2 != 0) {
        return stated;
    }
    for (const std::string& word : constantsIn(given.back(), values)) {
        const std::string_view name = withoutPrefix(word, {"CL_"});
        const auto* order = std::ranges::find(channelOrders, name, &ChannelOrderInfo::name);
        const auto* type = std::ranges::find(channelTypes, name, &ChannelTypeInfo::name);
        if (order != channelOrders.end()) {
            stateOnce(stated.order, order->order, given.back());
        } else if (type != channelTypes.end()) {
            stateOnce(stated.channelType, *type, given.back());
        } else {
            refuse(given.back().place,
                   fmt::format("{} is no part of an image format. The orders are {}, and the channel types {}.",
                               quoteText(word), namesIn(channelOrders), namesIn(channelTypes)));
        }
    }
    return stated;
}

ImageArgument imageArgument(const KernelParameter& parameter, const std::vector<Text>& given, const Names& names,
                            Table<BufferIndex, Buffer>& buffers) {
    const Place& place = given.at(0).place;
    if (parameter.type.spelling != "image2d_t") {
        refuse(place, fmt::format("{} is an {}, and the only images that Lanescope runs are of the type image2d_t.",
                                  parameter.name, parameter.type.spelling));
    }
    const BufferIndex index = names.buffer(given[0]);
    Buffer& buffer = buffers[index];
    const bool hasOwnSize = given.size() > 2;
    if (given.size() > 4 || (!hasOwnSize && buffer.shape.extents.size() != 2)) {
        refuse(place, fmt::format("The image {} takes a buffer with rows and columns, or [buffer, width, height]. A "
                                  "format may follow either.",
                                  parameter.name));
    }
    const ImageArgument image{index, hasOwnSize ? countOf(given[1], names.values) : buffer.shape.columns(),
                              hasOwnSize ? countOf(given[2], names.values) : buffer.shape.rows(),
                              formatFor(parameter, buffer, given, names.values)};
    const std::size_t channels = image.format.channels();
    if (!hasOwnSize && channels != buffer.shape.channels) {
        refuse(place, fmt::format("{} has channels = {}, and {} takes {}.", buffer.name, buffer.shape.channels,
                                  image.format.toString(), channels));
    }
    if (image.width == 0 || image.height == 0 || image.height > buffer.length / channels / image.width) {
        refuse(place,
               fmt::format("The {} numbers of {} do not make an image of {} × {}{}.", buffer.length, buffer.name,
                           image.width, image.height, channels == 1 ? "" : fmt::format(" with {} channels", channels)));
    }
    if (!buffer.shape.isGrid()) {
        buffer.shape = ArrayShape{{image.height, image.width}, channels}.covering(buffer.length);
    }
    return image;
}

SamplerArgument samplerArgument(const std::vector<Text>& given, const Values& values) {
    static const std::map<std::string_view, bool> coordinates{
        {"NORMALIZED", true},    {"NORMALISED", true},    {"NORMALIZED_COORDS_TRUE", true},
        {"UNNORMALIZED", false}, {"UNNORMALISED", false}, {"NORMALIZED_COORDS_FALSE", false}};
    static const std::map<std::string_view, Addressing> modes{{"NONE", Addressing::None},
                                                              {"CLAMP_TO_EDGE", Addressing::ClampToEdge},
                                                              {"CLAMP", Addressing::Clamp},
                                                              {"REPEAT", Addressing::Repeat},
                                                              {"MIRRORED_REPEAT", Addressing::MirroredRepeat}};
    std::optional<bool> normalized;
    std::optional<Addressing> addressing;
    std::optional<bool> linear;
    for (const Text& text : given) {
        for (const std::string& word : constantsIn(text, values)) {
            const std::string_view name = withoutPrefix(word, {"CLK_", "CL_", "ADDRESS_", "FILTER_"});
            if (coordinates.contains(name)) {
                stateOnce(normalized, coordinates.at(name), text);
            } else if (modes.contains(name)) {
                stateOnce(addressing, modes.at(name), text);
            } else if (name == "LINEAR" || name == "NEAREST") {
                stateOnce(linear, name == "LINEAR", text);
            } else {
                refuse(text.place,
                       fmt::format("{} is no part of a sampler. It takes normalized or unnormalized; none, clamp, "
                                   "clamp_to_edge, repeat or mirrored_repeat; and nearest or linear.",
                                   quoteText(word)));
            }
        }
    }
    return {normalized.value_or(false), addressing.value_or(Addressing::ClampToEdge), linear.value_or(false)};
}

} // namespace lanescope::spec
