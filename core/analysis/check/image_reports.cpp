// The Reporter's words for image accesses that the specification leaves undefined.

#include "core/analysis/check/reporter.h"
#include "core/analysis/phrases.h"
#include "core/recording/event_reader.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

namespace lanescope {
namespace {

/// What is wrong with a sampler, and what to do about it.
std::pair<std::string, std::string> describeBadSampler(logformat::ImageMisuse misuse, const SamplerArgument& sampler) {
    using enum logformat::ImageMisuse;
    const auto [coordinates, addressing, filter] = sampler.constants();
    if (misuse == FilteredIntegers) {
        return {fmt::format("as integers with {}", filter),
                "Use CLK_FILTER_NEAREST, or read_imagef on an image of floats or normalised integers."};
    }
    if (misuse == UnnormalizedRepeat) {
        return {
            fmt::format("with {} and {}", addressing, coordinates),
            "Use CLK_NORMALIZED_COORDS_TRUE and divide the coordinates by the image's size, or wrap them yourself."};
    }
    if (misuse == NotFinite) {
        return {"with a coordinate that is infinite or not a number",
                "Look for a division by zero in what computes the coordinates."};
    }
    return {fmt::format("with integer coordinates and {}", sampler.normalized ? coordinates
                                                           : sampler.linear   ? filter
                                                                              : addressing),
            "Pass a float2, or use a sampler with CLK_NORMALIZED_COORDS_FALSE and CLK_FILTER_NEAREST that clamps."};
}

} // namespace

const ImageArgument& Reporter::imageOf(ObjectId object) const {
    const bool isBound = object < m_bindings.endKey() && m_bindings[object].buffer;
    const auto* image =
        isBound ? std::get_if<ImageArgument>(&m_pass.arguments[m_program.objects[object].parameter]) : nullptr;
    if (image == nullptr) {
        throwDamagedLog();
    }
    return *image;
}

void Reporter::outsideImage(const Witness& access, std::int32_t x, std::int32_t y) {
    noteMissedStore(access, logformat::Fault::Subobject);
    Finding* finding = countOverrun(access);
    if (finding == nullptr) {
        return;
    }
    const ImageArgument& image = imageOf(access.object);
    finding->message = fmt::format("{}, but the image is {} wide and {} high.",
                                   describeAccess(access, fmt::format("{} at ({}, {})", finding->buffer, x, y)),
                                   countOf(image.width, "pixel"), image.height);
    finding->remedy = m_program.sites[access.site].kind == SiteKind::Store
                          ? fmt::format("Test the coordinates against get_image_dim({}) first.", finding->buffer)
                          : "Read through a sampler with CLK_ADDRESS_CLAMP_TO_EDGE or CLK_ADDRESS_CLAMP, or test the "
                            "coordinates first.";
}

void Reporter::imageMisuse(const Witness& access, logformat::ImageMisuse misuse, const SamplerArgument& sampler) {
    const ImageFormat& format = imageOf(access.object).format;
    const bool isOfFormat = misuse == logformat::ImageMisuse::WrongFunction;
    // One format or sampler is one slip, however many statements use it.
    Finding* finding = isOfFormat ? countAccess(FindingKind::ImageFormat, access, Span::Program)
                                  : count(FindingKind::BadSampler, access,
                                          sampler.bits() << 8U | static_cast<std::uint32_t>(misuse), Span::Program);
    if (finding == nullptr) {
        return;
    }
    const Site& site = m_program.sites[access.site];
    finding->buffer = m_program.objects[access.object].name;
    const std::string who = capitalised(nameItem(m_range, access));
    const std::string line = nameLine(m_program, access.site);
    if (isOfFormat) {
        finding->message = fmt::format("{} calls {} on {}, but the channels of {} are CL_{}.", who, site.operation,
                                       line, finding->buffer, channelTypeOf(format)->name);
        finding->remedy = fmt::format("Use {}_image{}, or create the image with a channel type that suits {}.",
                                      site.operation.substr(0, site.operation.find('_')),
                                      imageFunctionSuffix(format.colourType()), site.operation);
        return;
    }
    const auto [fault, remedy] = describeBadSampler(misuse, sampler);
    finding->message = fmt::format("{} reads {} on {} {}, so the value is undefined.", who, site.text, line, fault);
    finding->remedy = remedy;
}

} // namespace lanescope
