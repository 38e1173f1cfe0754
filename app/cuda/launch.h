#pragma once

#include "app/cuda/calls.h"
#include "app/cuda/kernels.h"

namespace lanescope::cuda {

/// What stands between <<< and >>>.
struct Configuration {
    dim3 grid;
    dim3 block;
    std::size_t sharedBytes = 0;
};

/// CUDA's own limits, whatever the device.
inline constexpr unsigned mostThreads = 1024;
inline constexpr std::array<unsigned, 3> largestBlock{1024, 1024, 64};
inline constexpr std::array<unsigned, 3> largestGrid{0x7fffffff, 65535, 65535};

/// One launch, with its pointers followed.
struct Launch {
    struct Argument {
        /// Of a value.
        std::string bytes;
        /// Of a pointer. It has no allocation if the device cannot reach what it points to.
        Location target;
        /// What it is then: "a host pointer".
        std::string flaw;
    };

    ProgramSource source;
    KernelSignature signature;
    NdRange range;
    std::size_t sharedBytes = 0;
    /// One for each of the signature's parameters.
    std::vector<Argument> arguments;
    /// Each once.
    std::vector<Allocation*> allocations;
};

/// The argument for the pointer that lies in these bytes.
Launch::Argument followPointer(Memory& memory, const std::byte* bytes);

/// Throws Mistake for a launch that CUDA refuses, and InputError for a kernel that Lanescope cannot run.
Launch prepareLaunch(Kernels& kernels, Memory& memory, const Kernel& kernel, const Configuration& configuration,
                     void** arguments);

/// Its buffers are the launch's allocations, in their order.
Plan planOf(Kernels& kernels, const Launch& launch);

} // namespace lanescope::cuda
