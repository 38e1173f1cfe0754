#include "core/experiment/plan/buffers.h"

#include "core/base/files.h"
#include "core/data/element.h"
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

/// The first kernel parameter that is given the buffer, or null.
const KernelParameter* receiverOf(const Context& context, const std::string& buffer, const Values& values) {
    auto launches = launchesOf(context.definition);
    if (context.definition.reference) {
        launches.push_back(&context.definition.reference->launch);
    }
    for (const auto* step : launches) {
        const auto kernel = std::ranges::find(context.kernels, expand(step->kernel, values), &KernelSignature::name);
        if (kernel == context.kernels.end()) {
            continue;
        }
        for (const auto& parameter : kernel->parameters) {
            if (receives(*step, parameter, buffer)) {
                return &parameter;
            }
        }
    }
    return nullptr;
}

ScalarType typeOfBuffer(const Context& context, const std::string& name, const Data& data, const Values& values) {
    if (!data.type.empty()) {
        return typeNamed({expand(data.type, values), data.type.place});
    }
    const auto fallback = hasStandard(context.definition, "type") ? typeNamed(values.at("type")) : ScalarType::Int;
    const auto* receiver = receiverOf(context, name, values);
    if (receiver == nullptr) {
        return fallback;
    }
    return receiver->kind == KernelParameter::Kind::Image ? ScalarType::Float : receiver->type.scalar;
}

std::optional<ValueType> mixedRecordIn(const Context& context, const std::string& name, const Data& data,
                                       const Values& values) {
    const auto* receiver = data.type.empty() ? receiverOf(context, name, values) : nullptr;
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

Recipe recipeOf(const Context& context, const std::string& name, const Data& data, const Values& values) {
    return {{.type = typeOfBuffer(context, name, data, values),
             .generated = data.range.empty() ? ValueRange{} : rangeOf(data.range, values)},
            mixedRecordIn(context, name, data, values)};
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

Array loadContents(const Storage& storage, const Recipe& recipe, const Input& input) {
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
    generated.size = data.size.empty() ? generated.size : countOf(data.size, values);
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

Array Recipe::load(const Input& input) const {
    const auto* generated = std::get_if<GeneratedInput>(&input);
    return mixedRecord && generated != nullptr && generated->size <= rules.maxLength
               ? generateRecords(*mixedRecord, *generated, rules)
               : loadInput(input, rules);
}

bool Recipe::agreesWith(const Recipe& other) const {
    return rules.type == other.rules.type && rules.generated == other.rules.generated &&
           rules.allowed == other.rules.allowed && mixedRecord == other.mixedRecord;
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
    const auto recipe = recipeOf(context, storage.name, data, values);
    const auto length = data.size.empty() ? 0 : countOf(data.size, values);
    if (length > maxElements) {
        refuse(storage.place, fmt::format("{} would hold {} numbers, and a buffer holds at most {}.", storage.name,
                                          length, maxElements));
    }
    Buffer buffer{.name = storage.name,
                  .type = recipe.rules.type,
                  .length = length,
                  .readOnly = storage.readOnly,
                  .writeOnly = storage.writeOnly};
    if (!data.values && data.file.empty() && data.pattern.empty()) {
        return {buffer, fillOf(storage, buffer.type, length, values)};
    }
    const auto fill = storage.fill.empty() ? std::nullopt : std::optional(scalarOf(storage.fill, buffer.type, values));
    const auto input = inputOf(data, context.folder, values);
    if (!data.size.empty()) {
        return {buffer, [=] { return fittedToSize(storage, loadContents(storage, recipe, input), length, fill); }};
    }
    auto contents = loadContents(storage, recipe, input);
    buffer.length = contents.size();
    return {buffer, [contents] { return contents; }};
}

} // namespace lanescope::spec
