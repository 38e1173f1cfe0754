#include "core/data/element.h"
#include "core/data/number_text.h"
#include "core/experiment/file/simulation.h"
#include "core/experiment/plan/device_fit.h"
#include "core/experiment/plan/launch.h"
#include "core/experiment/plan/plan_draft.h"
#include "core/experiment/plan/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace lanescope::spec {
namespace {

Scalar simulatedNumber(const SimulatedArgument& argument, ScalarType type, std::string text) {
    const bool isBits = argument.hexadecimal && !isFloating(type) && !text.starts_with('-');
    if (isBits && !text.starts_with("0x") && !text.starts_with("0X")) {
        text.insert(0, "0x");
    }
    const auto parsed = parseNumber(type, text);
    if (parsed.misfit != Misfit::None) {
        refuse(argument.place, fmt::format("In this argument, {}.", describeMisfit(parsed.misfit, type, text)));
    }
    return parsed.value;
}

Array rangeValues(const SimulatedArgument& argument, ScalarType type, std::size_t length) {
    auto spaced = argument.range;
    std::ranges::replace(spaced, ':', ' ');
    const auto parts = wordsIn(spaced);
    if (parts.size() != 3) {
        refuse(argument.place, "A range is written range=START:STEP:END.");
    }
    const auto start = simulatedNumber(argument, type, parts[0]);
    const auto step = simulatedNumber(argument, isFloating(type) ? ScalarType::Double : ScalarType::Long, parts[1]);
    const auto end = simulatedNumber(argument, type, parts[2]);
    const double span = isFloating(type) ? end.toDouble() - start.toDouble()
                                         : static_cast<double>(static_cast<std::int64_t>(
                                               static_cast<std::uint64_t>(end.toInteger()) - start.toInteger()));
    // The slack lets 0:0.1:1 reach its end.
    const double count = std::floor(span / step.toDouble() + (isFloating(type) ? 1e-3 : 0)) + 1;
    if (count != static_cast<double>(length)) {
        refuse(argument.place,
               fmt::format("The range gives {} values, and the size holds {}.", numberText(count), length));
    }
    return Array::build(type, length, [&](std::span<std::byte> bytes) {
        visitType(type, [&]<class Element>(Element) {
            using Wide = std::conditional_t<isFloatingElement<Element>, double, std::uint64_t>;
            const auto first = static_cast<Wide>(toElement<Element>(start));
            const auto stride = toElement<Wide>(step);
            Wide position = 0;
            for (auto& element : elementsIn<Element>(bytes)) {
                element = static_cast<Element>(first + position++ * stride);
            }
        });
    });
}

Array listedValues(const SimulatedArgument& argument, const Buffer& buffer) {
    if (argument.valueCount != buffer.length) {
        refuse(argument.place, fmt::format("{} bytes of {} hold {} values, and {} are given for {}.", argument.bytes,
                                           nameOf(buffer.type), buffer.length, argument.valueCount, buffer.name));
    }
    return Array::build(buffer.type, buffer.length, [&](std::span<std::byte> bytes) {
        std::string_view rest = argument.values;
        for (std::size_t offset = 0; offset < bytes.size(); offset += sizeOf(buffer.type)) {
            const auto word = rest.substr(0, rest.find(' '));
            const auto value = simulatedNumber(argument, buffer.type, std::string(word));
            std::memcpy(&bytes[offset], &value.bits, sizeOf(buffer.type));
            rest.remove_prefix(word.size() + 1);
        }
    });
}

Array simulatedContents(const SimulatedArgument& argument, const Buffer& buffer) {
    if (!argument.fill.empty()) {
        return Array::filled(simulatedNumber(argument, buffer.type, argument.fill), buffer.length);
    }
    return argument.range.empty() ? listedValues(argument, buffer) : rangeValues(argument, buffer.type, buffer.length);
}

/// Without its contents.
Buffer simulatedBuffer(const SimulatedArgument& argument, const KernelParameter& parameter) {
    Buffer buffer{.name = parameter.name, .type = argument.type.value_or(parameter.type.scalar)};
    buffer.length = argument.bytes / sizeOf(buffer.type);
    buffer.readOnly = argument.readOnly;
    buffer.writeOnly = argument.writeOnly;
    if (argument.bytes % sizeOf(buffer.type) != 0 || buffer.length > maxElements) {
        refuse(argument.place, fmt::format("The size of {} must be a multiple of the {} bytes of a {}, for at most {} "
                                           "of them.",
                                           parameter.name, sizeOf(buffer.type), nameOf(buffer.type), maxElements));
    }
    return buffer;
}

PassArgument simulatedArgument(const SimulatedArgument& argument, const KernelParameter& parameter, PlanDraft& draft) {
    using enum KernelParameter::Kind;
    if (parameter.kind == Image || parameter.kind == Sampler) {
        refuse(argument.place, fmt::format("A .sim file cannot describe the image or sampler {}.", parameter.name));
    }
    if (parameter.kind == Buffer && argument.null) {
        return NullArgument{};
    }
    if (parameter.kind == Buffer) {
        const auto buffer = simulatedBuffer(argument, parameter);
        const Contents initial = [&argument, buffer] { return simulatedContents(argument, buffer); };
        return draft.addBuffer(buffer, argument.uninitialised ? nullptr : initial);
    }
    if (parameter.kind == Local) {
        if (argument.null || !argument.values.empty() || !argument.fill.empty() || !argument.range.empty()) {
            refuse(argument.place, fmt::format("{} is local memory, which takes only a size.", parameter.name));
        }
        return LocalArgument{argument.bytes};
    }
    if (argument.bytes != parameter.type.bytes || argument.uninitialised) {
        refuse(argument.place, fmt::format("{} is a {}, which takes size={} and a value.", parameter.name,
                                           parameter.type.spelling, parameter.type.bytes));
    }
    const auto value = simulatedContents(argument, simulatedBuffer(argument, parameter));
    return ValueArgument{{value.bytes().begin(), value.bytes().end()}};
}

} // namespace

Plan planSimulation(const Simulation& simulation, const std::vector<KernelSignature>& kernels,
                    const DeviceInfo& device) {
    const auto& kernel = kernelNamed(simulation.kernel, kernels);
    if (simulation.arguments.size() != kernel.parameters.size()) {
        refuse(simulation.kernel.place,
               fmt::format("The kernel {} takes {} arguments, and this file gives {}.", kernel.name,
                           kernel.parameters.size(), simulation.arguments.size()));
    }
    PlanDraft draft(device.globalMemoryBytes);
    Plan& plan = draft.plan();
    Pass pass{.kernel = kernel.name, .label = kernel.name, .range = simulation.range};
    std::optional<BufferIndex> dumped;
    for (std::size_t position = 0; position < kernel.parameters.size(); ++position) {
        const auto& argument = simulation.arguments[position];
        pass.arguments.push_back(simulatedArgument(argument, kernel.parameters[position], draft));
        if (const auto* buffer = std::get_if<BufferIndex>(&pass.arguments.back()); buffer != nullptr && argument.dump) {
            dumped = *buffer;
        }
    }
    if (const auto result = dumped ? dumped : lastWritable(pass, kernel)) {
        plan.result = ResultPlace{.buffer = *result, .length = plan.buffers[*result].length};
    }
    draft.addPass(std::move(pass));
    checkFit(plan, kernels, device);
    return std::move(draft).finish();
}

} // namespace lanescope::spec
