#include "core/experiment/plan/buffers.h"

#include "core/base/files.h"
#include "core/data/element.h"
#include "core/data/image_writer.h"
#include "core/experiment/plan/images.h"
#include "core/experiment/plan/operators.h"
#include "core/experiment/plan/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace lanescope::spec {
namespace {

bool receives(const Step& step, const KernelParameter& parameter, const std::string& buffer) {
    const auto bound = std::ranges::find(step.arguments, parameter.name, &Binding::name);
    const auto& name = bound == step.arguments.end() || bound->values.empty() ? parameter.name : bound->values[0].text;
    return name == buffer && parameter.kind != KernelParameter::Kind::Local;
}

struct Receiver {
    const KernelParameter* parameter = nullptr;
    std::uint32_t dimensions = 1;
    /// Of an image.
    StatedFormat format;
};

Receiver imageReceiver(const Step& step, const KernelParameter& image, const Values& values) {
    const auto bound = std::ranges::find(step.arguments, image.name, &Binding::name);
    return {&image, 2, bound == step.arguments.end() ? StatedFormat() : statedFormat(bound->values, values)};
}

/// Of the kernel parameters that are given the buffer, the one that says most about its shape: a pass that merely
/// clears or copies it may take it as flat bytes. Among equals, the first.
Receiver receiverOf(const Context& context, const std::string& buffer, const Values& values) {
    auto launches = launchesOf(context.definition);
    if (context.definition.reference) {
        launches.push_back(&context.definition.reference->launch);
    }
    std::vector<Receiver> receivers;
    for (const auto* step : launches) {
        const auto kernel = std::ranges::find(context.kernels, expand(step->kernel, values), &KernelSignature::name);
        if (kernel == context.kernels.end()) {
            continue;
        }
        for (const auto& parameter : kernel->parameters) {
            if (receives(*step, parameter, buffer)) {
                receivers.push_back(parameter.kind == KernelParameter::Kind::Image
                                        ? imageReceiver(*step, parameter, values)
                                        : Receiver{&parameter, kernel->dimensions});
            }
        }
    }
    return receivers.empty() ? Receiver() : std::ranges::max(receivers, {}, &Receiver::dimensions);
}

ScalarType typeOfBuffer(const Context& context, const std::string& name, const Data& data, const Values& values) {
    if (!data.type.empty()) {
        return typeNamed({expand(data.type, values), data.type.place});
    }
    const auto fallback = hasStandard(context.definition, "type") ? typeNamed(values.at("type")) : ScalarType::Int;
    const auto [receiver, dimensions, format] = receiverOf(context, name, values);
    if (receiver == nullptr) {
        return fallback;
    }
    if (receiver->kind != KernelParameter::Kind::Image) {
        return receiver->type.scalar;
    }
    return format.channelType ? format.channelType->type : colourTypeOf(*receiver);
}

std::optional<ValueType> mixedRecordIn(const Context& context, const std::string& name, const Data& data,
                                       const Values& values) {
    const auto* receiver = data.type.empty() ? receiverOf(context, name, values).parameter : nullptr;
    const bool isMixed = receiver != nullptr && std::ranges::any_of(receiver->type.fields, [&](const Field& field) {
                             return field.scalar != receiver->type.scalar;
                         });
    return isMixed && receiver->type.bytes > 0 ? std::optional(receiver->type) : std::nullopt;
}

/// Each field gets the pattern in its own type. Padding, and what is left after the last whole record, is zero.
Array generateRecords(const ValueType& record, GeneratedInput input, InputRules rules) {
    const std::size_t length = input.size;
    const std::size_t records = length / record.bytes;
    return Array::build(rules.type, length, [&](std::span<std::byte> bytes) {
        std::ranges::fill(bytes, std::byte{0});
        for (const Field& field : record.fields) {
            // An array of no length may end a struct.
            const std::size_t count =
                std::min<std::size_t>(field.count, (record.bytes - field.offset) / sizeOf(field.scalar));
            input.size = records * count;
            rules.type = field.scalar;
            const Array values = loadInput(input, rules);
            const std::size_t width = count * sizeOf(field.scalar);
            for (std::size_t index = 0; index < records; ++index) {
                std::ranges::copy(values.bytes().subspan(index * width, width),
                                  bytes.subspan(index * record.bytes + field.offset).begin());
            }
            // Far from the seeds of other buffers, which count up by one.
            input.seed += std::uint64_t{1} << 32U;
        }
    });
}

ValueRange rangeOf(const std::vector<Text>& ends, const Values& values) {
    return {evaluate(ends.at(0), values), evaluate(ends.at(1), values)};
}

/// What is stated, or else the numbers in the vector, struct or pixel that the kernel takes.
std::size_t channelsOf(const Data& data, const Receiver& receiver, const Values& values) {
    if (!data.channels.empty()) {
        return std::max<std::size_t>(countOf(data.channels, values), 1);
    }
    if (receiver.format.order) {
        return ImageFormat{*receiver.format.order}.channels();
    }
    const KernelParameter* parameter = receiver.parameter;
    if (parameter == nullptr || parameter->kind != KernelParameter::Kind::Buffer || !data.type.empty()) {
        return 1;
    }
    return std::max<std::size_t>(parameter->type.bytes / sizeOf(parameter->type.scalar), 1);
}

ArrayShape statedShape(const Data& data, std::size_t channels, const Values& values) {
    ArrayShape shape{.channels = channels};
    for (const Text& extent : data.shape) {
        shape.extents.push_back(countOf(extent, values));
    }
    return shape.isKnown() ? shape : ArrayShape();
}

Recipe recipeOf(const Context& context, const std::string& name, const Data& data, const Values& values) {
    const Receiver receiver = receiverOf(context, name, values);
    Recipe recipe{{.type = typeOfBuffer(context, name, data, values),
                   .generated = data.range.empty() ? ValueRange{} : rangeOf(data.range, values),
                   .takesMatrix = data.shape.size() > 1 || receiver.dimensions > 1},
                  mixedRecordIn(context, name, data, values)};
    // A kernel that walks a flat array of float4 takes four values at a time, and no colours.
    const std::size_t channels = channelsOf(data, receiver, values);
    const bool takesColours = isPixel(channels) && (recipe.rules.takesMatrix || recipe.rules.type == ScalarType::UChar);
    recipe.rules.channels = takesColours || !data.channels.empty() ? channels : 1;
    return recipe;
}

/// A buffer with the size and shape that it states, and no contents.
Buffer statedBuffer(const Context& context, const Storage& storage, ScalarType type, const Values& values) {
    const Data& data = storage.data;
    const std::size_t channels = channelsOf(data, receiverOf(context, storage.name, values), values);
    const ArrayShape shape = statedShape(data, channels, values);
    const std::size_t length = !data.size.empty() ? countOf(data.size, values) : shape.isKnown() ? shape.size() : 0;
    if (length > maxElements) {
        refuse(storage.place, fmt::format("{} would hold {} numbers, and a buffer holds at most {}.", storage.name,
                                          data.size.empty() ? shape.toString() : std::to_string(length), maxElements));
    }
    if (shape.isKnown() && shape.size() > length) {
        refuse(storage.place, fmt::format("{} has a size of {}, which is too little for the shape {}.", storage.name,
                                          length, shape.toString()));
    }
    return {.name = storage.name,
            .type = type,
            .length = length,
            .readOnly = storage.readOnly,
            .writeOnly = storage.writeOnly,
            .shape = shape};
}

bool statesSize(const Data& data) {
    return !data.size.empty() || !data.shape.empty();
}

DraftBuffer holding(Buffer buffer, const ShapedArray& contents) {
    buffer.length = contents.values.size();
    buffer.shape = contents.shape;
    return {buffer, [values = contents.values] { return values; }};
}

/// `start`, then `start` again and again or else `fill`, up to `length`.
Array extended(const Array& start, std::size_t length, std::optional<Scalar> fill) {
    if (start.size() >= length) {
        return start.slice(0, length);
    }
    const auto rest = fill ? Array::filled(*fill, 1) : start;
    return Array::build(start.type(), length, [&](std::span<std::byte> bytes) {
        std::ranges::copy(start.bytes(), bytes.begin());
        const auto tail = bytes.subspan(start.bytes().size());
        auto done = std::min(rest.bytes().size(), tail.size());
        std::memcpy(tail.data(), rest.bytes().data(), done);
        for (; done < tail.size(); done *= 2) {
            std::memcpy(tail.data() + done, tail.data(), std::min(done, tail.size() - done));
        }
    });
}

/// Floats are rounded at each step, and integers wrap around, as in Oclgrind's ranges.
Array countingFrom(Scalar start, Scalar step, std::size_t length) {
    return Array::build(start.type, length, [&](std::span<std::byte> bytes) {
        visitType(start.type, [&]<class Element>(Element) {
            using Wide = std::conditional_t<isFloatingElement<Element>, double, std::uint64_t>;
            auto next = toElement<Element>(start);
            const auto stride = static_cast<Wide>(toElement<Element>(step));
            for (auto& element : elementsIn<Element>(bytes)) {
                element = std::exchange(next, static_cast<Element>(static_cast<Wide>(next) + stride));
            }
        });
    });
}

ShapedArray loadContents(const Storage& storage, const Recipe& recipe, const Input& input) {
    try {
        return recipe.load(input);
    } catch (const InputError& error) {
        refuse(storage.place, fmt::format("In the values of {}: {}", storage.name, error.what()));
    }
}

Array fittedToSize(const Storage& storage, const Array& contents, std::size_t length, std::optional<Scalar> fill) {
    const bool repeats = storage.repeat && !contents.empty();
    if (contents.size() != length && !repeats && !(fill && contents.size() < length)) {
        refuse(storage.place, fmt::format("{} has {} values and a size of {}.", storage.name, contents.size(), length));
    }
    return extended(contents, length, repeats ? std::nullopt : fill);
}

} // namespace

Input inputOf(const Data& data, const std::filesystem::path& folder, const Values& values) {
    if (data.values) {
        return TypedInput{expand(*data.values, values)};
    }
    if (!data.file.empty()) {
        return FileInput{folder / data.file, data.column.text};
    }
    GeneratedInput generated;
    if (!data.size.empty()) {
        generated.size = countOf(data.size, values);
    } else if (!data.shape.empty()) {
        generated.size = statedShape(data, channelsOf(data, {}, values), values).size();
    }
    generated.seed = data.seed.empty() ? generated.seed : countOf(data.seed, values);
    if (!data.pattern.empty()) {
        const auto name = expand(data.pattern, values);
        try {
            generated.pattern = patternNamed(name);
        } catch (const InputError& error) {
            refuse(data.pattern.place, error.what());
        }
    }
    return generated;
}

ShapedArray Recipe::load(const Input& input) const {
    const auto* generated = std::get_if<GeneratedInput>(&input);
    return mixedRecord && generated != nullptr && generated->size <= rules.maxLength
               ? ShapedArray{generateRecords(*mixedRecord, *generated, rules)}
               : loadShapedInput(input, rules);
}

bool Recipe::agreesWith(const Recipe& other) const {
    return rules.type == other.rules.type && rules.generated == other.rules.generated &&
           rules.allowed == other.rules.allowed && rules.channels == other.rules.channels &&
           mixedRecord == other.mixedRecord;
}

Recipe recipeOfUserInput(const Context& context, const Values& values, const DeviceInfo& device) {
    const auto& input = context.definition.input.value();
    auto recipe = recipeOf(context, input.buffer, input.data, values);
    auto& rules = recipe.rules;
    if (!input.allowed.empty()) {
        rules.allowed = rangeOf(input.allowed, values);
        rules.whyAllowed = expand(input.why, values);
    }
    if (const auto fits = device.maxBufferBytes / sizeOf(rules.type); fits < rules.maxLength) {
        rules.maxLength = fits;
        rules.whyLimited = fmt::format("A buffer on {} holds {}.", device.name, formatBytes(device.maxBufferBytes));
    }
    return recipe;
}

Recipe recipeOfBuffer(const Context& context, const Storage& storage, const Values& values) {
    return recipeOf(context, storage.name, storage.data, values);
}

std::optional<ShapedArray> loadSizingFile(const Context& context, const Storage& storage, const Values& values) {
    if (storage.data.file.empty() || statesSize(storage.data)) {
        return std::nullopt;
    }
    return loadContents(storage, recipeOfBuffer(context, storage, values),
                        inputOf(storage.data, context.folder, values));
}

Buffer bufferOfInput(const Context& context, const ShapedArray& input, const Values& values) {
    const UserInput& declared = context.definition.input.value();
    ArrayShape shape = input.shape;
    // The kernels are launched for the stated rows. How many there are follows from the input.
    if (Data data = declared.data; !data.shape.empty()) {
        data.shape.front() = "1";
        shape = statedShape(data, channelsOf(data, receiverOf(context, declared.buffer, values), values), values)
                    .covering(input.values.size());
    }
    return {.name = declared.buffer,
            .type = input.values.type(),
            .length = input.values.size(),
            .initial = input.values,
            .isInput = true,
            .shape = shape};
}

Contents fillOf(const Storage& storage, ScalarType type, std::size_t length, const Values& values) {
    if (storage.fill.empty() && storage.step.empty()) {
        return nullptr;
    }
    const Scalar start = storage.fill.empty() ? Scalar{type} : scalarOf(storage.fill, type, values);
    if (storage.step.empty()) {
        return [=] { return Array::filled(start, length); };
    }
    const Scalar step = isFloating(type)
                            ? scalarOf(storage.step, type, values)
                            : Scalar::fromInteger(type, scalarOf(storage.step, ScalarType::Long, values).toInteger());
    return [=] { return countingFrom(start, step, length); };
}

DraftBuffer draftBuffer(const Context& context, const Storage& storage, const Values& values) {
    const auto& data = storage.data;
    const auto recipe = recipeOfBuffer(context, storage, values);
    Buffer buffer = statedBuffer(context, storage, recipe.rules.type, values);
    const std::size_t length = buffer.length;
    if (!data.values && data.file.empty() && data.pattern.empty()) {
        return {buffer, fillOf(storage, buffer.type, length, values)};
    }
    const auto fill = storage.fill.empty() ? std::nullopt : std::optional(scalarOf(storage.fill, buffer.type, values));
    auto input = inputOf(data, context.folder, values);
    if (!statesSize(data)) {
        return holding(buffer, loadContents(storage, recipe, input));
    }
    if (auto* generated = std::get_if<GeneratedInput>(&input)) {
        generated->size = length;
    }
    return {buffer, [=] { return fittedToSize(storage, loadContents(storage, recipe, input).values, length, fill); }};
}

DraftBuffer draftGivenBuffer(const Context& context, const Storage& storage, const Values& values,
                             const ShapedArray& given, bool sizeIsGuessed) {
    const Buffer buffer = statedBuffer(context, storage, given.values.type(), values);
    if (sizeIsGuessed || !statesSize(storage.data)) {
        return holding(buffer, given);
    }
    const bool comparesRows = buffer.shape.isGrid() && given.shape.isGrid();
    const auto pitchOf = [](const ArrayShape& shape) { return shape.columns() * shape.channels; };
    if (given.values.size() != buffer.length || (comparesRows && pitchOf(given.shape) != pitchOf(buffer.shape))) {
        throw InputError(fmt::format("With these settings {} holds {} numbers, and it was given {}.", storage.name,
                                     buffer.shape.covering(buffer.length).toString(),
                                     given.shape.covering(given.values.size()).toString()));
    }
    return holding(buffer, {given.values, buffer.shape.isKnown() ? buffer.shape : given.shape});
}

} // namespace lanescope::spec
