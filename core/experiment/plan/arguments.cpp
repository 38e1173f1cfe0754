#include "core/experiment/plan/arguments.h"

#include "core/data/number_text.h"
#include "core/experiment/plan/images.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace lanescope::spec {
namespace {

constexpr std::string_view beforeBytes = "hex ";
constexpr std::string_view afterByteCount = " bytes";

ValueArgument valueOfBytes(const KernelParameter& parameter, const Text& given) {
    const auto digits = trimBlanks(std::string_view(given.text).substr(beforeBytes.size()));
    if (digits.size() != std::size_t{2} * parameter.type.bytes) {
        refuse(given.place, fmt::format("{} is a {}, which takes {} hexadecimal digits.", parameter.name,
                                        parameter.type.spelling, 2 * parameter.type.bytes));
    }
    ValueArgument argument;
    for (std::size_t digit = 0; digit < digits.size(); digit += 2) {
        const Text byte(fmt::format("0x{}", digits.substr(digit, 2)), given.place);
        argument.bytes.push_back(static_cast<std::byte>(scalarOf(byte, ScalarType::UChar, {}).bits));
    }
    return argument;
}

LocalArgument localArgument(const KernelParameter& parameter, Text given, const Values& values) {
    const bool inBytes = given.text.ends_with(afterByteCount);
    given.text.resize(given.text.size() - (inBytes ? afterByteCount.size() : 0));
    // OpenCL has no local memory of size 0.
    return {std::clamp<std::size_t>(countOf(given, values), 1, maxElements) * (inBytes ? 1 : parameter.type.bytes)};
}

/// One text is given to every lane and field.
ValueArgument valueArgument(const KernelParameter& parameter, const std::vector<Text>& given, const Values& values) {
    const auto& type = parameter.type;
    const auto fields = fieldsOf(type);
    std::size_t count = 0;
    for (const auto& field : fields) {
        count += field.count;
    }
    if (given.size() != 1 && given.size() != count) {
        refuse(given.front().place, fmt::format("{} is a {}, which takes {} numbers, not {}.", parameter.name,
                                                type.spelling, count, given.size()));
    }
    ValueArgument argument{std::vector<std::byte>(type.bytes)};
    std::size_t position = 0;
    for (const auto& field : fields) {
        for (std::size_t lane = 0; lane < field.count; ++lane) {
            const auto scalar = scalarOf(given[position++ % given.size()], field.scalar, values);
            const auto size = sizeOf(field.scalar);
            std::memcpy(&argument.bytes.at(field.offset + lane * size), &scalar.bits, size);
        }
    }
    return argument;
}

PassArgument boundArgument(const KernelParameter& parameter, const std::vector<Text>& given, const Names& names,
                           Table<BufferIndex, Buffer>& buffers) {
    using enum KernelParameter::Kind;
    const auto& first = given.at(0);
    if (parameter.kind == Value) {
        return given.size() == 1 && first.text.starts_with(beforeBytes) ? valueOfBytes(parameter, first)
                                                                        : valueArgument(parameter, given, names.values);
    }
    if (parameter.kind == Image) {
        return imageArgument(parameter, given, names, buffers);
    }
    if (parameter.kind == Sampler) {
        return samplerArgument(given, names.values);
    }
    if (given.size() != 1) {
        refuse(first.place, fmt::format("{} does not take these values.", parameter.name));
    }
    if (parameter.kind == Local) {
        return localArgument(parameter, first, names.values);
    }
    return first.text == "null" ? PassArgument(NullArgument{}) : PassArgument(names.buffer(first));
}

PassArgument argumentByName(const KernelParameter& parameter, const Step& step, const NdRange& range,
                            const Names& names, Table<BufferIndex, Buffer>& buffers) {
    using enum KernelParameter::Kind;
    if (parameter.kind == Local) {
        return LocalArgument{range.groupSize() * parameter.type.bytes};
    }
    if (parameter.kind == Sampler) {
        return SamplerArgument{};
    }
    const bool isValue = parameter.kind == Value;
    if (isValue ? !names.values.contains(parameter.name) : !names.buffers.contains(parameter.name)) {
        refuse(step.place, fmt::format("The kernel takes {0}, and no {1} has that name. Declare it, or set args.{0}.",
                                       parameter.name, isValue ? "parameter" : "buffer"));
    }
    return boundArgument(parameter, {Text(parameter.name, step.place)}, names, buffers);
}

} // namespace

std::vector<PassArgument> argumentsOf(const Step& step, const KernelSignature& kernel, const NdRange& range,
                                      const Names& names, Table<BufferIndex, Buffer>& buffers) {
    for (const auto& binding : step.arguments) {
        if (std::ranges::find(kernel.parameters, binding.name, &KernelParameter::name) == kernel.parameters.end()) {
            refuse(binding.values.empty() ? step.place : binding.values[0].place,
                   fmt::format("The kernel {} takes no argument {}.", kernel.name, quoteText(binding.name)));
        }
    }
    std::vector<PassArgument> arguments;
    for (const auto& parameter : kernel.parameters) {
        const auto bound = std::ranges::find(step.arguments, parameter.name, &Binding::name);
        arguments.push_back(bound == step.arguments.end() || bound->values.empty()
                                ? argumentByName(parameter, step, range, names, buffers)
                                : boundArgument(parameter, bound->values, names, buffers));
    }
    return arguments;
}

std::vector<Field> fieldsOf(const ValueType& type) {
    return type.fields.empty() ? std::vector{Field{"", 0, type.scalar, type.lanes}} : type.fields;
}

std::vector<Text> textsOfValue(const ValueType& type, std::span<const std::byte> bytes) {
    std::vector<Text> texts;
    for (const Field& field : fieldsOf(type)) {
        for (std::size_t lane = 0; lane < field.count; ++lane) {
            const auto* first = bytes.subspan(field.offset + lane * sizeOf(field.scalar)).data();
            texts.emplace_back(Scalar::fromBytes(field.scalar, first).toString());
        }
    }
    // Numbers cannot say which NaN is meant, or what lies between the fields.
    if (!texts.empty() && std::ranges::equal(valueArgument({.type = type}, texts, {}).bytes, bytes)) {
        return texts;
    }
    std::string digits(beforeBytes);
    for (const std::byte byte : bytes) {
        digits += fmt::format("{:02x}", std::to_integer<unsigned>(byte));
    }
    return {digits};
}

Text textOfLocalMemory(const ValueType& element, std::size_t bytes) {
    const bool whole = bytes > 0 && element.bytes > 0 && bytes % element.bytes == 0;
    return whole ? std::to_string(bytes / element.bytes) : fmt::format("{}{}", bytes, afterByteCount);
}

} // namespace lanescope::spec
