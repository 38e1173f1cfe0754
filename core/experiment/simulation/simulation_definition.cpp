#include "core/data/number_text.h"
#include "core/experiment/plan/arguments.h"
#include "core/experiment/plan/buffers.h"
#include "core/experiment/plan/program.h"
#include "core/experiment/simulation/simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lanescope::spec {
namespace {

/// Oclgrind reads with C++ streams, for which a negative unsigned number wraps around and a tiny float is zero.
Scalar simulatedNumber(const SimulatedArgument& argument, ScalarType type, std::string_view written) {
    const bool negative = written.starts_with('-');
    const auto digits = written.substr(negative || written.starts_with('+') ? 1 : 0);
    const bool lacksPrefix =
        argument.hexadecimal && !isFloating(type) && !digits.starts_with("0x") && !digits.starts_with("0X");
    const bool wraps = negative && !isSigned(type);
    const auto text = fmt::format("{}{}{}", negative ? "-" : "", lacksPrefix ? "0x" : "", digits);
    const auto parsed = parseNumber(type, std::string_view(text).substr(wraps ? 1 : 0));
    if (parsed.misfit != Misfit::None && parsed.misfit != Misfit::TooSmall) {
        refuse(argument.place, fmt::format("In this argument, {}.", describeMisfit(parsed.misfit, type, text)));
    }
    return wraps ? Scalar::fromInteger(type, static_cast<std::int64_t>(0 - parsed.value.bits)) : parsed.value;
}

/// How many steps lead from the start to the end. An unsigned range may pass its type's top.
double stepsBetween(Scalar start, Scalar step, Scalar end) {
    if (isFloating(start.type)) {
        return (end.toDouble() - start.toDouble()) / step.toDouble();
    }
    const auto span = static_cast<std::int64_t>(static_cast<std::uint64_t>(end.toInteger()) -
                                                static_cast<std::uint64_t>(start.toInteger()));
    const bool wraps = !isSigned(start.type) && step.toInteger() > 0;
    return (wraps ? Scalar::fromInteger(start.type, span).toDouble() : static_cast<double>(span)) / step.toDouble();
}

void describeRange(const SimulatedArgument& argument, ScalarType type, std::size_t length, Storage& storage) {
    auto spaced = argument.range;
    std::ranges::replace(spaced, ':', ' ');
    const auto parts = wordsIn(spaced);
    if (parts.size() != 3) {
        refuse(argument.place, "A range is written range=START:STEP:END.");
    }
    const auto start = simulatedNumber(argument, type, parts[0]);
    const auto step = simulatedNumber(argument, isFloating(type) ? type : ScalarType::Long, parts[1]);
    if (step.toDouble() == 0) {
        refuse(argument.place, "The range gives no values, since its step is 0.");
    }
    const double steps = stepsBetween(start, step, simulatedNumber(argument, type, parts[2]));
    // A float is only near what was written, and 0:0.1:1 must still reach its end.
    const double slack = isFloating(type) ? std::min(1e-3 + std::abs(steps) * 0x1p-22, 0.5) : 0;
    if (const double count = std::floor(steps + slack) + 1; count != static_cast<double>(length)) {
        refuse(argument.place,
               fmt::format("The range gives {} values, and the size holds {}.", numberText(count), length));
    }
    storage.fill = {start.toString(), argument.place};
    storage.step = {step.toString(), argument.place};
}

Text listedValues(const SimulatedArgument& argument, ScalarType type) {
    Text listed("", argument.place);
    for (std::string_view rest = argument.values; !rest.empty();) {
        const auto word = rest.substr(0, rest.find(' '));
        listed.text += (listed.empty() ? "" : " ") + simulatedNumber(argument, type, word).toString();
        rest.remove_prefix(word.size() + 1);
    }
    return listed;
}

Storage simulatedStorage(const SimulatedArgument& argument, const KernelParameter& parameter) {
    const auto type = argument.type.value_or(parameter.type.scalar);
    const auto length = argument.bytes / sizeOf(type);
    if (argument.bytes % sizeOf(type) != 0) {
        refuse(argument.place, fmt::format("The size of {} must be a multiple of the {} bytes of a {}.", parameter.name,
                                           sizeOf(type), nameOf(type)));
    }
    Storage storage{.name = parameter.name,
                    .data = {.size = std::to_string(length), .type = std::string(nameOf(type))},
                    .readOnly = argument.readOnly,
                    .writeOnly = argument.writeOnly,
                    .place = argument.place};
    if (!argument.fill.empty()) {
        storage.fill = {simulatedNumber(argument, type, argument.fill).toString(), argument.place};
    } else if (!argument.range.empty()) {
        describeRange(argument, type, length, storage);
    } else if (!argument.uninitialised && argument.valueCount != length) {
        refuse(argument.place, fmt::format("{} bytes of {} hold {} values, and {} are given for {}.", argument.bytes,
                                           nameOf(type), length, argument.valueCount, parameter.name));
    } else if (length == 0) {
        storage.fill = "0";
    } else if (!argument.uninitialised) {
        storage.data.values = listedValues(argument, type);
    }
    return storage;
}

/// Oclgrind takes as many of the bytes as the parameter has, whatever type they were written in.
std::vector<Text> simulatedValue(const SimulatedArgument& argument, const KernelParameter& parameter) {
    // Padding may be left out, as that of an int3.
    const auto fields = fieldsOf(parameter.type);
    const bool lacksField = std::ranges::any_of(
        fields, [&](const Field& field) { return field.offset + field.count * sizeOf(field.scalar) > argument.bytes; });
    if (lacksField || argument.uninitialised || argument.null) {
        refuse(argument.place, fmt::format("{} is a {}, which takes size={} and a value.", parameter.name,
                                           parameter.type.spelling, parameter.type.bytes));
    }
    const Storage storage = simulatedStorage(argument, parameter);
    const auto type = argument.type.value_or(parameter.type.scalar);
    const auto length = std::min<std::size_t>(argument.bytes, parameter.type.bytes + sizeOf(type) - 1) / sizeOf(type);
    std::vector<Scalar> listed;
    for (const auto& word : wordsIn(storage.data.values.value_or(Text()).text)) {
        listed.push_back(Scalar::parse(type, word));
    }
    const Array given = storage.fill.empty() ? Array::of(type, listed) : fillOf(storage, type, length, {})();
    std::vector<std::byte> bytes(given.bytes().begin(), given.bytes().end());
    bytes.resize(parameter.type.bytes);
    return textsOfValue(parameter.type, bytes);
}

Text simulatedLocalMemory(const SimulatedArgument& argument, const KernelParameter& parameter) {
    if (argument.null || !argument.values.empty()) {
        refuse(argument.place, fmt::format("{} is local memory, which takes only a size.", parameter.name));
    }
    return textOfLocalMemory(parameter.type, argument.bytes);
}

void addSimulatedArgument(const SimulatedArgument& argument, const KernelParameter& parameter, Definition& definition) {
    using enum KernelParameter::Kind;
    auto& bindings = definition.steps.front().arguments;
    if (parameter.kind == Value) {
        bindings.push_back({parameter.name, simulatedValue(argument, parameter)});
    } else if (parameter.kind == Local) {
        bindings.push_back({parameter.name, {simulatedLocalMemory(argument, parameter)}});
    } else if (parameter.kind != Buffer) {
        refuse(argument.place, fmt::format("A .sim file cannot describe the image or sampler {}.", parameter.name));
    } else if (argument.null) {
        bindings.push_back({parameter.name, {"null"}});
    } else {
        definition.buffers.push_back(simulatedStorage(argument, parameter));
        if (argument.dump) {
            definition.result.buffer = parameter.name;
        }
    }
}

} // namespace

Definition simulatedDefinition(const Simulation& simulation, const std::vector<KernelSignature>& kernels) {
    Definition definition{.sources = {{.file = simulation.source}},
                          .steps = {{.kernel = simulation.kernel, .place = simulation.kernel.place}}};
    if (kernels.empty()) {
        return definition;
    }
    const auto& kernel = kernelNamed(simulation.kernel, kernels);
    if (simulation.arguments.size() != kernel.parameters.size()) {
        refuse(simulation.kernel.place,
               fmt::format("The kernel {} takes {} arguments, and this file gives {}.", kernel.name,
                           kernel.parameters.size(), simulation.arguments.size()));
    }
    // Oclgrind always launches in three dimensions. Only get_work_dim can tell, and fewer make a plainer picture.
    const std::size_t dimensions = kernel.asksForDimensions ? 3 : simulation.range.dimensions;
    for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
        definition.steps.front().items.emplace_back(std::to_string(simulation.range.global.at(dimension)));
        definition.steps.front().groupSize.emplace_back(std::to_string(simulation.range.local.at(dimension)));
    }
    for (std::size_t position = 0; position < kernel.parameters.size(); ++position) {
        addSimulatedArgument(simulation.arguments[position], kernel.parameters[position], definition);
    }
    return definition;
}

} // namespace lanescope::spec
