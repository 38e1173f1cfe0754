#include "core/instrument/embedded.h"
#include "core/instrument/lower/handles.h"
#include "core/instrument/opencl_c/builtins.h"
#include "core/instrument/parse/type_model.h"
#include "core/program/image.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

/// The integers of the same size that a channel moves as.
ScalarType bitsOfChannel(ScalarType channel) {
    return channel == ScalarType::Half ? ScalarType::UShort : channel == ScalarType::Float ? ScalarType::UInt : channel;
}

void defineImageRuntime(ProgramWriter& program) {
    const std::vector<ValueType>& pixels = program.survey().pixelTypes;
    std::string list;
    for (std::size_t position = 0; position < pixels.size(); ++position) {
        const ValueType& pixel = pixels[position];
        const std::string name = numberTypeName(bitsOfChannel(pixel.scalar), pixel.lanes);
        const DeviceType unit{.name = name, .storage = name, .alignment = pixel.bytes, .described = pixel};
        program.loadHelper(unit);
        program.storeHelper(unit);
        list += fmt::format(" X({}, {}, {}, {})", position, static_cast<int>(pixel.scalar), name,
                            nameOf(bitsOfChannel(pixel.scalar)));
    }
    program.define(
        fmt::format("#define LS_PIXEL_TYPE_COUNT {}\n#define LS_PIXEL_TYPES(X){}\n{}", pixels.size(), list, imageText));
}

/// One call of read_image or write_image, with the row of sites that runtime/image.cl expects of it.
class ImageAccess {
public:
    ImageAccess(FunctionWriter& writer, const BuiltinCall& call, unsigned coordinates, clang::QualType colour)
        : m_writer(writer), m_call(call), m_at(writer.settle(call.arguments[coordinates])),
          m_colour(describeType(writer.context(), colour)),
          m_text(fmt::format("{} at {}", writer.program().parsed().textOf(*call.expression.getArg(0)),
                             writer.program().parsed().textOf(*call.expression.getArg(coordinates)))),
          m_misuse(addSite({.kind = SiteKind::ImageMisuse, .operation = call.name})) {
        addSite({.kind = SiteKind::BadPixel});
    }

    Value read(const Value& sampler) {
        const Value& image = m_call.arguments[0];
        const std::string channels = m_writer.temporary("uint4");
        const std::string test =
            fmt::format("ls_read_image({}, {}, {}, &{})", commonArguments(), sampler.code, m_at.code, channels);
        const std::string converted =
            fmt::format("as_{}4(ls_colour_of(c, {}, {}))", nameOf(colourType()), image.code, channels);
        return finishRead(addLoads(1), isReadOnlyImage(image.type)
                                           ? fmt::format("{} ? {} : {}", test, deviceRead(sampler), converted)
                                           : fmt::format("({}, {})", test, converted));
    }

    Value sample(const Value& sampler) {
        const bool filters = colourType() == ScalarType::Float && mayFilter(sampler);
        Value loaded = addLoads(filters ? 4 : 1);
        loaded.operation = filters ? m_call.name : "";
        return finishRead(loaded, fmt::format("ls_sample_image({}, {}, {}) ? {} : ({}4)0", commonArguments(),
                                              sampler.code, m_at.code, deviceRead(sampler), nameOf(colourType())));
    }

    void write(const Value& colour) {
        for (const ValueType& pixel : m_writer.program().survey().pixelTypes) {
            // The components that the image does not store may well be unset.
            Value stored{.operation = colour.operation};
            stored.drawOn(colour.part({}, colour.type, 0, pixel.lanes * sizeOf(m_colour.scalar)));
            Site site{.kind = SiteKind::Store, .type = pixel};
            addValueSources(site, colour);
            m_writer.noteAccess(addSite(std::move(site)), m_at, stored);
        }
        const std::string bits = m_writer.temporary("uint4");
        const std::string type = m_writer.temporary("int");
        Flow& flow = m_writer.flow();
        flow.run(fmt::format("{} = as_uint4(convert_{}4({}))", bits, nameOf(colourType()), colour.code));
        m_writer.keepInStep();
        flow.run(fmt::format("{} = ls_write_image({}, {}, {})", type, commonArguments(), m_at.code, bits));
        flow.run(
            fmt::format("LS_WRITE_THROUGH({}, {}, {}, {})", type, deviceHandle(m_call.arguments[0]), m_at.code, bits));
        m_writer.keepInStep();
    }

private:
    SiteId addSite(Site site) {
        site.text = m_text;
        addAddressSources(site, m_at);
        return m_writer.addSite(std::move(site), &m_call.expression);
    }

    /// Gives a value that is made of whichever of them happen.
    Value addLoads(unsigned pixels) {
        Value result{.type = m_call.type()};
        for (unsigned pixel = 0; pixel < pixels; ++pixel) {
            for (const ValueType& type : m_writer.program().survey().pixelTypes) {
                const SiteId site = addSite({.kind = SiteKind::Load, .type = type});
                m_writer.noteAccess(site, m_at);
                result.sources.emplace_back(site);
            }
        }
        // Pixels are mixed by weights that the coordinates give.
        if (pixels > 1) {
            append(result.choosers, m_at.sources);
        }
        result.dependOn(m_misuse);
        return result;
    }

    /// The half functions work through the float ones.
    [[nodiscard]] ScalarType colourType() const {
        return isFloating(m_colour.scalar) ? ScalarType::Float : m_colour.scalar;
    }

    [[nodiscard]] std::string deviceRead(const Value& sampler) const {
        return fmt::format("read_image{}({}, {}, {})", imageFunctionSuffix(colourType()),
                           deviceHandle(m_call.arguments[0]), deviceHandle(sampler), m_at.code);
    }

    Value finishRead(const Value& loaded, const std::string& code) {
        const std::string colour = m_writer.temporary(numberTypeName(colourType(), 4));
        m_writer.flow().run(fmt::format("{} = {}", colour, code));
        const std::string type = m_writer.program().deviceType(loaded.type).name;
        return loaded.becomes(m_writer.rounded(fmt::format("convert_{}({})", type, colour), loaded.type), loaded.type);
    }

    [[nodiscard]] std::string commonArguments() const {
        return fmt::format("c, {}, {}, {}", m_misuse.value, m_call.arguments[0].code, static_cast<int>(colourType()));
    }

    FunctionWriter& m_writer;
    const BuiltinCall& m_call;
    Value m_at;
    ValueType m_colour;
    std::string m_text;
    SiteId m_misuse;
};

} // namespace

std::optional<Value> lowerImage(FunctionWriter& writer, const BuiltinCall& call) {
    static const std::set<std::string> queries{"get_image_width", "get_image_height", "get_image_dim",
                                               "get_image_channel_order", "get_image_channel_data_type"};
    if (call.arguments.empty() || !call.arguments[0].type->isImageType()) {
        return std::nullopt;
    }
    defineImageRuntime(writer.program());
    const std::size_t count = call.arguments.size();
    if (queries.contains(call.name)) {
        return Value{fmt::format("ls_{}(c, {})", call.name, call.arguments[0].code), call.type()};
    }
    if (call.name.starts_with("write_image") && count == 3) {
        ImageAccess(writer, call, 1, call.arguments[2].type).write(call.arguments[2]);
        return Value{.type = call.type()};
    }
    if (!call.name.starts_with("read_image") || count > 3) {
        throw Untraceable(call.expression.getExprLoc(), fmt::format("this form of {}", call.name));
    }
    if (count == 2) {
        return ImageAccess(writer, call, 1, call.type()).read(constantSampler(writer.program(), 0));
    }
    ImageAccess access(writer, call, 2, call.type());
    return call.arguments[2].type->hasFloatingRepresentation() ? access.sample(call.arguments[1])
                                                               : access.read(call.arguments[1]);
}

} // namespace lanescope::instrumenter
