#include "app/cuda/relocation.h"
#include "app/cuda/runtime.h"
#include "core/program/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace lanescope::cuda {
namespace {

struct PushedLaunch {
    Configuration configuration;
    __LsCallSite at;
};

/// An argument of a launch may launch too.
thread_local std::vector<PushedLaunch> pushedLaunches;
thread_local __LsCallSite poppedSite{};

/// What Clang hands over for each source.
struct DeviceCode {
    int magic;
    int version;
    const char* sourcePath;
};

/// A GPU stops a kernel for few faults. The others are left to the replay.
void failAsGpuWould(const Launch& launch, const Recording& recording, const __LsCallSite& at) {
    const auto fail = [&](cudaError_t error, const std::string& text) {
        runtime->kernelError = error;
        runtime->remark(at, text);
    };
    const std::string& name = launch.signature.name;
    for (const Finding& finding : recording.findings) {
        if (finding.kind == FindingKind::RunawayLoop) {
            throw InputError(fmt::format("`{}` does not end. {}", name, inWordsOf(Language::Cuda, finding.message)));
        }
        if (finding.kind == FindingKind::FailedAssertion || finding.kind == FindingKind::MisalignedAccess) {
            fail(finding.kind == FindingKind::FailedAssertion ? cudaErrorAssert : cudaErrorMisalignedAddress,
                 fmt::format("`{}` failed. {}", name, inWordsOf(Language::Cuda, finding.message)));
        }
        // Only an access through a null pointer has no buffer.
        const bool isThroughNull = finding.kind == FindingKind::OutOfBounds && finding.buffer.empty();
        for (std::size_t position = 0; isThroughNull && position < launch.arguments.size(); ++position) {
            if (const std::string& flaw = launch.arguments[position].flaw; !flaw.empty()) {
                fail(cudaErrorIllegalAddress,
                     fmt::format("`{}` failed: its `{}` is {}. Pass memory from cudaMalloc or cudaMallocManaged.", name,
                                 launch.signature.parameters[position].name, flaw));
            }
        }
    }
}

void runLaunch(Kernel& kernel, Launch& launch, const __LsCallSite& at) {
    const auto program = runtime->kernels.programOf(launch.source);
    Relocation relocation(runtime->memory, launch, program->map);
    Plan plan = planOf(runtime->kernels, launch);
    const bool isCaptured = runtime->transcript.addLaunch(launch, *kernel.unit, runtime->kernels.device().name);
    const Recording recording = runtime->kernels.run(kernel, std::move(plan));
    for (const PassRecord& pass : recording.passes) {
        runtime->printed += pass.output;
    }
    for (BufferIndex buffer; buffer < recording.finalBuffers.endKey(); ++buffer) {
        Allocation& allocation = *launch.allocations.at(buffer.value);
        if (!allocation.adopt(recording.finalBuffers[buffer].values)) {
            continue;
        }
        if (!isCaptured) {
            allocation.noteChange({0, allocation.contents.size()});
        } else if (allocation.kind != Allocation::Kind::Device || relocation.isPool(allocation)) {
            // The host can look at it without a call that names it.
            runtime->transcript.addRead({&allocation}, allocation.contents.size());
        }
    }
    relocation.undo();
    failAsGpuWould(launch, recording, at);
}

Kernel& kernelAt(const void* handle) {
    Kernel* kernel = runtime->kernels.find(handle);
    if (kernel == nullptr) {
        throw Mistake{cudaErrorInvalidDeviceFunction, "A launch names a function that is not `__global__`."};
    }
    return *kernel;
}

} // namespace
} // namespace lanescope::cuda

using namespace lanescope::cuda;

extern "C" {

void* __cudaRegisterFatBinary(const DeviceCode* code) {
    Unit* unit = nullptr;
    perform({}, [&] { unit = &runtime->kernels.addUnit(code->sourcePath); });
    return unit;
}

void __cudaRegisterFatBinaryEnd(Unit* /*unit*/) {}

void __cudaUnregisterFatBinary(Unit* /*unit*/) {}

int __cudaRegisterFunction(Unit* unit, const void* handle, const char* symbol) {
    return perform({}, [&] { runtime->kernels.addKernel(*unit, handle, symbol); });
}

/// The host's stand-in for a variable holds its value between launches, which is all that `__managed__` needs.
void __cudaRegisterVar(Unit* unit, std::byte* standIn, const char* symbol, const char* /*name*/, int /*isExtern*/,
                       size_t bytes) {
    perform({}, [&] {
        runtime->kernels.initialise(*unit, symbol, runtime->memory.enrol(Allocation::Kind::Variable, {standIn, bytes}));
    });
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t /*stream*/,
                                     __LsCallSite at) {
    pushedLaunches.push_back({{grid, block, sharedBytes}, at});
    return 0;
}

int __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes, cudaStream_t* stream) {
    // A kernel that is called through a pointer, without <<< >>>, has no threads.
    const PushedLaunch launch = pushedLaunches.empty() ? PushedLaunch{{.grid = {0}}} : pushedLaunches.back();
    pushedLaunches.resize(std::max<std::size_t>(pushedLaunches.size(), 1) - 1);
    *grid = launch.configuration.grid;
    *block = launch.configuration.block;
    *sharedBytes = launch.configuration.sharedBytes;
    *stream = nullptr;
    poppedSite = launch.at;
    return 0;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                             cudaStream_t /*stream*/) {
    const __LsCallSite at = std::exchange(poppedSite, {});
    return perform(at, [&] {
        Kernel& known = kernelAt(kernel);
        Launch launch = prepareLaunch(runtime->kernels, runtime->memory, known, {grid, block, sharedBytes}, arguments);
        if (runtime->kernelError == cudaSuccess) {
            runLaunch(known, launch, at);
        }
    });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
    return perform({}, [&] {
        Kernel& known = kernelAt(kernel);
        if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
            known.mostSharedBytes = std::max<std::size_t>(value < 0 ? 0 : value, usualSharedBytes);
        }
    });
}

} // extern "C"
