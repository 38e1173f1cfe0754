#include "core/experiment/buffers.h"

#include "core/base/files.h"
#include "core/experiment/operators.h"
#include "core/experiment/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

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

/// The struct in a buffer that has to be held as bytes, or null.
const ValueType* mixedRecordIn(const Context& context, const std::string& name, const Data& data,
                               const Values& values) {
    const auto* receiver = data.type.empty() ? receiverOf(context, name, values) : nullptr;
    const bool isMixed = receiver != nullptr && std::ranges::any_of(receiver->type.fields, [&](const Field& field) {
                             return field.scalar != receiver->type.scalar;
                         });
    return isMixed && receiver->type.bytes > 0 ? &receiver->type : nullptr;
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

Array loadAs(const ValueType* mixedRecord, const Input& input, const InputRules& rules) {
    const auto* generated = std::get_if<GeneratedInput>(&input);
    return mixedRecord != nullptr && generated != nullptr && generated->size <= rules.maxLength
               ? generateRecords(*mixedRecord, *generated, rules)
               : loadInput(input, rules);
}

ValueRange rangeOf(const std::vector<Text>& ends, const Values& values) {
    return {evaluate(ends.at(0), values), evaluate(ends.at(1), values)};
}

InputRules rulesOf(const Data& data, ScalarType type, const Values& values) {
    return {.type = type, .generated = data.range.empty() ? ValueRange{} : rangeOf(data.range, values)};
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

Array loadContents(const Context& context, const Storage& storage, ScalarType type, const Values& values) {
    const auto input = inputOf(storage.data, context.folder, values);
    const auto rules = rulesOf(storage.data, type, values);
    try {
        return loadAs(mixedRecordIn(context, storage.name, storage.data, values), input, rules);
    } catch (const InputError& error) {
        refuse(storage.place, fmt::format("In the values of {}: {}", storage.name, error.what()));
    }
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

Buffer loadUserInput(const Context& context, const Settings& settings, const Values& values, const DeviceInfo& device) {
    const auto& input = context.definition.input.value();
    auto rules = rulesOf(input.data, typeOfBuffer(context, input.buffer, input.data, values), values);
    if (!input.allowed.empty()) {
        rules.allowed = rangeOf(input.allowed, values);
        rules.whyAllowed = expand(input.why, values);
    }
    if (const auto fits = device.maxBufferBytes / sizeOf(rules.type); fits < rules.maxLength) {
        rules.maxLength = fits;
        rules.whyLimited = fmt::format("A buffer on {} holds {}.", device.name, formatBytes(device.maxBufferBytes));
    }
    auto array = loadAs(mixedRecordIn(context, input.buffer, input.data, values),
                        settings.input ? *settings.input : inputOf(input.data, context.folder, values), rules);
    return {.name = input.buffer, .type = rules.type, .length = array.size(), .initial = array, .isInput = true};
}

Buffer makeBuffer(const Context& context, const Storage& storage, const Values& values) {
    const auto& data = storage.data;
    Buffer buffer{.name = storage.name, .type = typeOfBuffer(context, storage.name, data, values)};
    buffer.readOnly = storage.readOnly;
    buffer.length = data.size.empty() ? 0 : countOf(data.size, values);
    if (buffer.length > maxElements) {
        refuse(storage.place, fmt::format("{} would hold {} numbers, and a buffer holds at most {}.", storage.name,
                                          buffer.length, maxElements));
    }
    const auto fill = storage.fill.empty() ? std::nullopt : std::optional(scalarOf(storage.fill, buffer.type, values));
    if (!data.values && data.file.empty() && data.pattern.empty()) {
        buffer.initial = fill ? std::optional(Array::filled(*fill, buffer.length)) : std::nullopt;
        return buffer;
    }
    const auto contents = loadContents(context, storage, buffer.type, values);
    buffer.length = data.size.empty() ? contents.size() : buffer.length;
    const bool repeats = storage.repeat && !contents.empty();
    if (contents.size() != buffer.length && !repeats && !(fill && contents.size() < buffer.length)) {
        refuse(storage.place,
               fmt::format("{} has {} values and a size of {}.", storage.name, contents.size(), buffer.length));
    }
    buffer.initial = extended(contents, buffer.length, repeats ? std::nullopt : fill);
    return buffer;
}

} // namespace lanescope::spec
