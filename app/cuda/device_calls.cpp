#include "app/cuda/runtime.h"

#include <algorithm>
#include <bit>
#include <chrono>

namespace lanescope::cuda {
namespace {

using EventClock = std::chrono::steady_clock;

/// When each was recorded.
std::map<cudaEvent_t, std::optional<EventClock::time_point>>& events() {
    static auto* const all = new std::map<cudaEvent_t, std::optional<EventClock::time_point>>;
    return *all;
}

std::optional<EventClock::time_point>& eventAt(cudaEvent_t event) {
    const auto found = events().find(event);
    if (found == events().end()) {
        throw Mistake{cudaErrorInvalidResourceHandle, "The event was not made with cudaEventCreate, or is destroyed."};
    }
    return found->second;
}

/// Handles only need to differ from each other and from CUDA's special streams.
template <class Handle>
Handle newHandle() {
    static std::uintptr_t last = 0x100;
    return std::bit_cast<Handle>(++last);
}

void requireOnlyDevice(int device) {
    if (device != 0) {
        throw Mistake{cudaErrorInvalidDevice, "The program asks for another device than 0, and has only that one."};
    }
}

cudaDeviceProp propertiesOf(const DeviceInfo& device) {
    constexpr std::size_t sharedBytesOfCard = std::size_t{163} << 10;
    cudaDeviceProp properties{.major = 8,
                              .multiProcessorCount = static_cast<int>(device.computeUnits),
                              .warpSize = 32,
                              .maxThreadsPerBlock =
                                  static_cast<int>(std::min<std::uint64_t>(mostThreads, device.maxGroupSize)),
                              .maxThreadsPerMultiProcessor = 2048,
                              .maxBlocksPerMultiProcessor = 32,
                              .regsPerBlock = 1 << 16,
                              .regsPerMultiprocessor = 1 << 16,
                              .totalGlobalMem = device.globalMemoryBytes,
                              .totalConstMem = 1 << 16,
                              .sharedMemPerBlock = std::min(usualSharedBytes, device.localMemoryBytes),
                              .sharedMemPerBlockOptin = std::min(sharedBytesOfCard, device.localMemoryBytes),
                              .sharedMemPerMultiprocessor = std::min(sharedBytesOfCard, device.localMemoryBytes),
                              .memPitch = largestGrid[0],
                              .textureAlignment = 512,
                              .clockRate = 1'410'000,
                              .memoryClockRate = 1'215'000,
                              .memoryBusWidth = 5120,
                              .l2CacheSize = 40 << 20,
                              .canMapHostMemory = 1,
                              .unifiedAddressing = 1,
                              .managedMemory = 1,
                              .concurrentManagedAccess = 1,
                              .concurrentKernels = 1,
                              .deviceOverlap = 1,
                              .asyncEngineCount = 2,
                              .streamPrioritiesSupported = 1};
    device.name.copy(properties.name, sizeof properties.name - 1);
    std::ranges::copy(largestBlock, properties.maxThreadsDim);
    std::ranges::copy(largestGrid, properties.maxGridSize);
    return properties;
}

std::pair<const char*, const char*> nameAndTextOf(cudaError_t error) {
#define LANESCOPE_ERROR_ENTRY(name, number, text) {name, {#name, text}},
    static const auto* const errors =
        new std::map<cudaError_t, std::pair<const char*, const char*>>{__LS_ERRORS(LANESCOPE_ERROR_ENTRY)};
    const auto found = errors->find(error);
    return found != errors->end() ? found->second : std::pair{"unrecognized error code", "unrecognized error code"};
}

} // namespace
} // namespace lanescope::cuda

using namespace lanescope::cuda;

cudaError_t cudaDeviceSynchronize() {
    return perform({}, [] { runtime->synchronise(); });
}

cudaError_t cudaDeviceReset() {
    const std::scoped_lock lock(runtime->mutex);
    cudaDeviceSynchronize();
    runtime->memory.releaseAll();
    return lastError = runtime->kernelError = runtime->lastingError = cudaSuccess;
}

cudaError_t cudaPeekAtLastError() {
    perform({}, [] {});
    return lastError;
}

cudaError_t cudaGetLastError() {
    cudaPeekAtLastError();
    return std::exchange(lastError, cudaSuccess);
}

const char* cudaGetErrorName(cudaError_t error) {
    return nameAndTextOf(error).first;
}

const char* cudaGetErrorString(cudaError_t error) {
    return nameAndTextOf(error).second;
}

cudaError_t cudaSetDevice(int device) {
    return perform({}, [&] { requireOnlyDevice(device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return perform({}, [&] {
        requireOnlyDevice(device);
        *properties = propertiesOf(runtime->kernels.device());
    });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    return perform({}, [&] {
        requireOnlyDevice(device);
        const cudaDeviceProp properties = propertiesOf(runtime->kernels.device());
#define LANESCOPE_ATTRIBUTE_VALUE(name, field) static_cast<int>(properties.field),
        *value = std::array{__LS_ATTRIBUTES(LANESCOPE_ATTRIBUTE_VALUE)}.at(attribute);
    });
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return perform({}, [&] { *stream = newHandle<cudaStream_t>(); });
}

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned /*flags*/) {
    return perform({}, [&] { events().try_emplace(*event = newHandle<cudaEvent_t>()); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t /*stream*/, __LsCallSite at) {
    return perform(at, [&] { eventAt(event) = EventClock::now(); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end, __LsCallSite at) {
    return perform(at, [&] {
        if (!eventAt(start) || !eventAt(end)) {
            throw Mistake{cudaErrorInvalidResourceHandle, "Both events must be recorded before the time is asked for."};
        }
        *milliseconds = std::chrono::duration<float, std::milli>(*eventAt(end) - *eventAt(start)).count();
    });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return perform({}, [&] {
        eventAt(event);
        events().erase(event);
    });
}
