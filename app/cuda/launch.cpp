#include "app/cuda/launch.h"

#include "core/base/files.h"
#include "core/program/pointer_offsets.h"
#include "core/program/stored_pointers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace lanescope::cuda {
namespace {

void requireWithin(const std::array<unsigned, 3>& size, const std::array<unsigned, 3>& largest, const char* what,
                   const std::string& kernel) {
    const bool isEmpty = std::ranges::count(size, 0U) > 0;
    if (isEmpty || !std::ranges::equal(size, largest, std::less_equal())) {
        throw Mistake{
            cudaErrorInvalidConfiguration,
            fmt::format("`{}` did not run: its {} of {} is {}.", kernel, what, fmt::join(size, " × "),
                        isEmpty ? "empty" : fmt::format("too large. CUDA allows {}", fmt::join(largest, " × ")))};
    }
}

NdRange checkedRange(const Configuration& configuration, const std::string& kernel) {
    const std::array grid{configuration.grid.x, configuration.grid.y, configuration.grid.z};
    const std::array block{configuration.block.x, configuration.block.y, configuration.block.z};
    NdRange range;
    for (std::uint32_t axis = 0; axis < grid.size(); ++axis) {
        range.local.at(axis) = block.at(axis);
        range.global.at(axis) = std::size_t{grid.at(axis)} * block.at(axis);
        range.dimensions = range.global.at(axis) > 1 ? axis + 1 : range.dimensions;
    }
    if (range.groupSize() > mostThreads) {
        throw Mistake{cudaErrorInvalidConfiguration,
                      fmt::format("`{}` did not run: a block of {} threads is too large. CUDA allows {}.", kernel,
                                  range.groupSize(), mostThreads)};
    }
    requireWithin(block, largestBlock, "block", kernel);
    requireWithin(grid, largestGrid, "grid", kernel);
    return range;
}

void requireSharedMemory(const Launch& launch, const Kernel& kernel) {
    const std::size_t declared = launch.signature.declaredLocalBytes;
    const std::size_t allowed = kernel.mostSharedBytes + (kernel.mostSharedBytes > usualSharedBytes ? declared : 0);
    if (launch.sharedBytes > allowed || declared + launch.sharedBytes > allowed) {
        throw Mistake{cudaErrorInvalidValue,
                      fmt::format("`{}` did not run: {} of shared memory is too much. CUDA allows a block {}.",
                                  launch.signature.name, formatBytes(declared + launch.sharedBytes),
                                  formatBytes(allowed))};
    }
}

/// Clang registers no `static` variable that host code never names.
Allocation& variableOf(Kernels& kernels, Memory& memory, Unit& unit, const KernelParameter& parameter) {
    if (!unit.variables.contains(parameter.symbol)) {
        constexpr std::size_t roomForValue = 4096;
        Allocation* variable = memory.allocate(Allocation::Kind::Variable,
                                               parameter.declaredBytes != 0 ? parameter.declaredBytes : roomForValue);
        if (variable == nullptr) {
            throw InputError(fmt::format("There is no room for `{}`.", parameter.name));
        }
        kernels.initialise(unit, parameter.symbol, *variable);
    }
    return *unit.variables.at(parameter.symbol);
}

ValueArgument valueOf(std::span<const std::byte> bytes) {
    return {{bytes.begin(), bytes.end()}};
}

Buffer bufferFor(Allocation& allocation, const KernelParameter& parameter) {
    const Array& snapshot = allocation.takeSnapshot();
    const bool fits = allocation.contents.size() % sizeOf(parameter.type.scalar) == 0;
    const Array values(fits ? parameter.type.scalar : ScalarType::UChar, snapshot.bytes(),
                       std::make_shared<const Array>(snapshot));
    return {.name = parameter.name, .type = values.type(), .length = values.size(), .initial = values};
}

void addOffsets(Kernels& kernels, const Launch& launch, Plan& plan) {
    plan.source.options.emplace_back(pointerOffsetsOption);
    const KernelSignature signature = kernels.signatureOf(plan.source);
    std::vector<PassArgument>& arguments = plan.passes.front().arguments;
    arguments.resize(signature.parameters.size());
    for (std::uint32_t position = 0; position < launch.arguments.size(); ++position) {
        if (const auto offset = offsetParameterOf(signature, position)) {
            arguments[*offset] = valueOf(std::as_bytes(std::span(&launch.arguments[position].target.offset, 1)));
        }
    }
}

} // namespace

Launch::Argument followPointer(Memory& memory, const std::byte* bytes) {
    const void* pointer = nullptr;
    std::memcpy(static_cast<void*>(&pointer), bytes, sizeof pointer);
    const Location target = memory.locate(pointer);
    if (target.allocation == nullptr) {
        return {.flaw = pointer == nullptr ? "a null pointer" : "a host pointer"};
    }
    return target.allocation->isFreed ? Launch::Argument{.flaw = "memory that was freed"}
                                      : Launch::Argument{.target = target};
}

Launch prepareLaunch(Kernels& kernels, Memory& memory, const Kernel& kernel, const Configuration& configuration,
                     void** arguments) {
    Launch launch{.source = kernels.sourceOf(kernel), .sharedBytes = configuration.sharedBytes};
    launch.range = checkedRange(configuration, launch.source.kernels.front());
    launch.signature = kernels.signatureOf(launch.source);
    requireSharedMemory(launch, kernel);
    for (const KernelParameter& parameter : launch.signature.parameters) {
        Launch::Argument& argument = launch.arguments.emplace_back();
        if (parameter.kind == KernelParameter::Kind::Local || isPointee(parameter)) {
            continue;
        }
        Allocation* variable =
            parameter.symbol.empty() ? nullptr : &variableOf(kernels, memory, *kernel.unit, parameter);
        const std::byte* bytes =
            (variable != nullptr ? variable->contents.data() : static_cast<std::byte*>(arguments[parameter.position])) +
            parameter.offset;
        if (parameter.kind == KernelParameter::Kind::Value) {
            argument.bytes.assign(reinterpret_cast<const char*>(bytes), parameter.type.bytes);
        } else {
            argument =
                parameter.declaredBytes != 0 ? Launch::Argument{.target = {variable}} : followPointer(memory, bytes);
        }
        if (Allocation* used = argument.target.allocation; used && std::ranges::count(launch.allocations, used) == 0) {
            launch.allocations.push_back(used);
        }
    }
    return launch;
}

Plan planOf(Kernels& kernels, const Launch& launch) {
    Plan plan{.source = launch.source};
    Pass pass{.kernel = launch.signature.name, .range = launch.range};
    for (std::size_t position = 0; position < launch.arguments.size(); ++position) {
        const KernelParameter& parameter = launch.signature.parameters[position];
        const Launch::Argument& argument = launch.arguments[position];
        if (parameter.kind == KernelParameter::Kind::Local) {
            pass.arguments.emplace_back(LocalArgument{launch.sharedBytes});
        } else if (parameter.kind == KernelParameter::Kind::Value) {
            pass.arguments.emplace_back(valueOf(std::as_bytes(std::span(argument.bytes))));
        } else if (Allocation* allocation = argument.target.allocation) {
            const BufferIndex buffer(std::ranges::find(launch.allocations, allocation) - launch.allocations.begin());
            if (buffer == plan.buffers.endKey()) {
                plan.buffers.add(bufferFor(*allocation, parameter));
            }
            pass.arguments.emplace_back(buffer);
        } else {
            pass.arguments.emplace_back(NullArgument{});
        }
    }
    plan.passes.add(std::move(pass));
    if (std::ranges::any_of(launch.arguments, [](const Launch::Argument& each) { return each.target.offset != 0; })) {
        addOffsets(kernels, launch, plan);
    }
    return plan;
}

} // namespace lanescope::cuda
