#include "core/experiment/bare/image_formats.h"

#include "core/data/image.h"
#include "core/experiment/plan/images.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

StatedFormat chosenFormat(const KernelParameter& image, const Settings& settings) {
    const auto chosen = settings.parameters.find(image.name + "_format");
    return chosen == settings.parameters.end() ? StatedFormat() : statedFormat({image.name, chosen->second}, {});
}

bool isGivenAPhoto(const Settings& settings) {
    const auto isPhoto = [](const Input& input) {
        const auto* file = std::get_if<FileInput>(&input);
        return file != nullptr && isImageFile(file->path) && file->column != "grey";
    };
    return (settings.input && isPhoto(*settings.input)) ||
           std::ranges::any_of(settings.buffers, [&](const auto& given) { return isPhoto(given.second); });
}

/// As like `format` as the user's choice and the kernel's functions allow.
ImageFormat suited(ImageFormat format, const KernelParameter& image, const Settings& settings) {
    const ScalarType colour = colourTypeOf(image);
    if (format.colourType() != colour) {
        const bool staysSmall = format.type == ScalarType::UChar && colour != ScalarType::Int;
        format = {format.order, staysSmall ? format.type : colour, staysSmall && colour == ScalarType::Float};
    }
    const StatedFormat chosen = chosenFormat(image, settings);
    return {chosen.order.value_or(format.order), chosen.channelType ? chosen.channelType->type : format.type,
            chosen.channelType ? chosen.channelType->normalized : format.normalized};
}

/// The other images follow the first.
ImageFormat bareFormatOf(const KernelParameter& image, const KernelSignature& kernel, const Settings& settings) {
    const auto first = std::ranges::find(kernel.parameters, KernelParameter::Kind::Image, &KernelParameter::kind);
    const ImageFormat photo{ChannelOrder::Rgba, ScalarType::UChar, true};
    return suited(suited(isGivenAPhoto(settings) ? photo : ImageFormat(), *first, settings), image, settings);
}

void offerText(Definition& definition, const std::string& name, const std::string& label, const std::string& value) {
    if (std::ranges::count(definition.parameters, name, &Variable::name) == 0) {
        definition.parameters.push_back({.name = name, .label = label, .kind = Parameter::Kind::Text, .value = value});
    }
}

void offerFormat(Definition& definition, const KernelParameter& image, const ImageFormat& format,
                 const StatedFormat& chosen) {
    const std::string name = image.name + "_format";
    offerText(definition, name, image.name + " format", format.toString());
    // The user may choose one half of it.
    const std::string_view rest = chosen.order.has_value() == chosen.channelType.has_value() ? ""
                                  : chosen.order ? channelTypeOf(format)->name
                                                 : channelOrderOf(format).name;
    std::vector<Binding>& arguments = definition.steps.back().arguments;
    std::ranges::find(arguments, image.name, &Binding::name)
        ->values.emplace_back(fmt::format("{{{}}}{}{}", name, rest.empty() ? "" : " ", rest));
    if (definition.input && definition.input->buffer == image.name && definition.steps.size() == 1) {
        definition.limits.push_back(
            {.require = fmt::format("input.dimensions < 2 || input.channels == {}", format.channels()),
             .message = fmt::format("The input has {{input.channels}} numbers in each cell, and {} is {}. Set {} to "
                                    "R, RG or RGBA, for 1, 2 or 4.",
                                    image.name, format.toString(), name)});
    }
}

} // namespace

KernelSignature withImageChannels(KernelSignature kernel, const Settings& settings) {
    for (KernelParameter& parameter : kernel.parameters) {
        if (parameter.kind == KernelParameter::Kind::Image) {
            parameter.type.lanes = bareFormatOf(parameter, kernel, settings).channels();
            parameter.type.bytes = static_cast<std::uint32_t>(parameter.type.lanes * sizeOf(parameter.type.scalar));
        }
    }
    return kernel;
}

void offerImageFormats(Definition& definition, const KernelSignature& kernel, const Settings& settings) {
    for (const KernelParameter& parameter : kernel.parameters) {
        if (parameter.kind == KernelParameter::Kind::Image) {
            offerFormat(definition, parameter, bareFormatOf(parameter, kernel, settings),
                        chosenFormat(parameter, settings));
        } else if (parameter.kind == KernelParameter::Kind::Sampler) {
            offerText(definition, parameter.name, parameter.name, "unnormalized clamp_to_edge nearest");
            definition.steps.back().arguments.push_back({parameter.name, {fmt::format("{{{}}}", parameter.name)}});
        }
    }
}

} // namespace lanescope::spec
