// The host's side: the types and the calls of the runtime. app/cuda defines those that have no body here.
//
// Every call does its work before it returns. That is one of the orders that streams allow, so the calls that only
// order, prefetch or tune have nothing to do.
#pragma once

#define __LS_ERRORS(each)                                                                                              \
    each(cudaSuccess, 0, "no error")                                                                                   \
    each(cudaErrorInvalidValue, 1, "invalid argument")                                                                 \
    each(cudaErrorMemoryAllocation, 2, "out of memory")                                                                \
    each(cudaErrorInitializationError, 3, "initialization error")                                                      \
    each(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                                           \
    each(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                                                     \
    each(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                                          \
    each(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                                                  \
    each(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                                     \
    each(cudaErrorInsufficientDriver, 35, "CUDA driver version is insufficient for CUDA runtime version")              \
    each(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                                                \
    each(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                                 \
    each(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                                        \
    each(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                                               \
    each(cudaErrorNotReady, 600, "device not ready")                                                                   \
    each(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                                     \
    each(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")                                \
    each(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated")                                       \
    each(cudaErrorAssert, 710, "device-side assert triggered")                                                         \
    each(cudaErrorMisalignedAddress, 716, "misaligned address")                                                        \
    each(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                                    \
    each(cudaErrorNotSupported, 801, "operation not supported")                                                        \
    each(cudaErrorUnknown, 999, "unknown error")
#define __LS_ENUMERATOR(name, number, text) name = number,
enum cudaError { __LS_ERRORS(__LS_ENUMERATOR) };
typedef enum cudaError cudaError_t;

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault,
};

typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void*);
typedef void (*cudaHostFn_t)(void*);
#define CUDART_CB
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)

enum { cudaHostAllocDefault, cudaHostAllocPortable, cudaHostAllocMapped, cudaHostAllocWriteCombined = 4 };
enum { cudaHostRegisterDefault, cudaHostRegisterPortable, cudaHostRegisterMapped };
enum { cudaMemAttachGlobal = 1, cudaMemAttachHost, cudaMemAttachSingle = 4, cudaCpuDeviceId = -1 };
enum { cudaEventDefault, cudaEventBlockingSync, cudaEventDisableTiming };
enum { cudaStreamDefault, cudaStreamNonBlocking };
enum { cudaDeviceScheduleAuto, cudaDeviceScheduleSpin, cudaDeviceScheduleYield, cudaDeviceScheduleBlockingSync = 4,
       cudaDeviceMapHost = 8 };
enum { cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1, cudaSharedmemCarveoutMaxShared = 100 };
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited };
enum cudaMemoryAdvise { cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
                        cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy };
enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost };
struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
};
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1,
                     cudaFuncCachePreferEqual };
enum cudaSharedMemConfig { cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte };
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
                         cudaFuncAttributePreferredSharedMemoryCarveout };

// What is not filled in for the chosen device is as on any card of compute capability 8.0.
struct cudaDeviceProp {
    char name[256];
    int major, minor, multiProcessorCount, warpSize, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, regsPerBlock, regsPerMultiprocessor;
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t memPitch, textureAlignment;
    int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize;
    int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess, concurrentKernels;
    int deviceOverlap, asyncEngineCount, streamPrioritiesSupported;
    // These are zero.
    int computeMode, integrated, kernelExecTimeoutEnabled, ECCEnabled, tccDriver, isMultiGpuBoard, cooperativeLaunch;
    int pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables, pciBusID, pciDeviceID, pciDomainID;
    int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2], maxTexture2DLayered[3];
};

#define __LS_ATTRIBUTES(each)                                                                                          \
    each(MaxThreadsPerBlock, maxThreadsPerBlock) each(MaxBlockDimX, maxThreadsDim[0])                                  \
    each(MaxBlockDimY, maxThreadsDim[1]) each(MaxBlockDimZ, maxThreadsDim[2]) each(MaxGridDimX, maxGridSize[0])        \
    each(MaxGridDimY, maxGridSize[1]) each(MaxGridDimZ, maxGridSize[2]) each(WarpSize, warpSize)                       \
    each(MaxSharedMemoryPerBlock, sharedMemPerBlock) each(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin)        \
    each(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor) each(TotalConstantMemory, totalConstMem)        \
    each(MaxRegistersPerBlock, regsPerBlock) each(MaxRegistersPerMultiprocessor, regsPerMultiprocessor)                \
    each(ClockRate, clockRate) each(MemoryClockRate, memoryClockRate) each(GlobalMemoryBusWidth, memoryBusWidth)       \
    each(L2CacheSize, l2CacheSize) each(MultiProcessorCount, multiProcessorCount) each(ComputeMode, computeMode)       \
    each(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor) each(ManagedMemory, managedMemory)                  \
    each(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor) each(ConcurrentKernels, concurrentKernels)            \
    each(ComputeCapabilityMajor, major) each(ComputeCapabilityMinor, minor) each(CanMapHostMemory, canMapHostMemory)   \
    each(ConcurrentManagedAccess, concurrentManagedAccess) each(CooperativeLaunch, cooperativeLaunch)                  \
    each(PageableMemoryAccess, pageableMemoryAccess) each(AsyncEngineCount, asyncEngineCount)
#define __LS_ATTRIBUTE(name, field) cudaDevAttr##name,
enum cudaDeviceAttr { __LS_ATTRIBUTES(__LS_ATTRIBUTE) };

// The user's line, for naming a mistake.
struct __LsCallSite {
    const char* file;
    unsigned line;
};
inline __LsCallSite __lsCallSite(const char* file = __builtin_FILE(), unsigned line = __builtin_LINE()) {
    return {file, line};
}
#define __LS_AT __LsCallSite at = __lsCallSite()

extern "C" {
// Clang turns <<< >>> into these.
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = 0, __LS_AT);
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes = 0,
                             cudaStream_t stream = 0);
cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value);

cudaError_t cudaMalloc(void** memory, size_t bytes, __LS_AT);
cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned flags = cudaMemAttachGlobal, __LS_AT);
cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned flags, __LS_AT);
cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void* memory);
cudaError_t cudaFree(void* memory, __LS_AT);
cudaError_t cudaFreeHost(void* memory, __LS_AT);
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, __LS_AT);
cudaError_t cudaMemset(void* to, int byte, size_t bytes, __LS_AT);
cudaError_t cudaMemGetInfo(size_t* free, size_t* total);
cudaError_t __lsFindSymbol(void** memory, size_t* bytes, const void* symbol, __LsCallSite at);

cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
const char* cudaGetErrorString(cudaError_t error);
const char* cudaGetErrorName(cudaError_t error);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0, __LS_AT);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end, __LS_AT);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaStreamCreate(cudaStream_t* stream);
}

template <class Value> cudaError_t __lsAnswer(Value* place, Value value) {
    *place = value;
    return cudaSuccess;
}

// Memory.

template <class Element> cudaError_t cudaMalloc(Element** memory, size_t bytes, __LS_AT) {
    return cudaMalloc((void**)memory, bytes, at);
}
template <class Element> cudaError_t cudaMallocAsync(Element** memory, size_t bytes, cudaStream_t, __LS_AT) {
    return cudaMalloc((void**)memory, bytes, at);
}
template <class Element>
cudaError_t cudaMallocPitch(Element** memory, size_t* pitch, size_t width, size_t height, __LS_AT) {
    *pitch = (width + 511) / 512 * 512;
    return cudaMalloc((void**)memory, *pitch * height, at);
}
template <class Element>
cudaError_t cudaMallocManaged(Element** memory, size_t bytes, unsigned flags = cudaMemAttachGlobal, __LS_AT) {
    return cudaMallocManaged((void**)memory, bytes, flags, at);
}
template <class Element> cudaError_t cudaHostAlloc(Element** memory, size_t bytes, unsigned flags, __LS_AT) {
    return cudaHostAlloc((void**)memory, bytes, flags, at);
}
template <class Element> cudaError_t cudaMallocHost(Element** memory, size_t bytes, unsigned flags = 0, __LS_AT) {
    return cudaHostAlloc((void**)memory, bytes, flags, at);
}
template <class Element> cudaError_t cudaHostGetDevicePointer(Element** memory, void* host, unsigned) {
    return __lsAnswer((void**)memory, host);
}
inline cudaError_t cudaFreeAsync(void* memory, cudaStream_t, __LS_AT) { return cudaFree(memory, at); }
inline cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t = 0, __LS_AT) {
    return cudaMemset(to, byte, bytes, at);
}
inline cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t = 0,
                                   __LS_AT) {
    return cudaMemcpy(to, from, bytes, kind, at);
}
inline cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                                size_t height, cudaMemcpyKind kind, __LS_AT) {
    cudaError_t error = cudaSuccess;
    for (size_t row = 0; row < height && error == cudaSuccess; ++row) {
        error = cudaMemcpy((char*)to + row * toPitch, (const char*)from + row * fromPitch, width, kind, at);
    }
    return error;
}
inline cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                                     size_t height, cudaMemcpyKind kind, cudaStream_t = 0, __LS_AT) {
    return cudaMemcpy2D(to, toPitch, from, fromPitch, width, height, kind, at);
}
inline cudaError_t cudaMemcpyPeer(void* to, int, const void* from, int, size_t bytes, __LS_AT) {
    return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice, at);
}
inline cudaError_t cudaMemcpyPeerAsync(void* to, int, const void* from, int, size_t bytes, cudaStream_t = 0, __LS_AT) {
    return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice, at);
}

// A symbol is given as itself, or as a `const void*` that points to it.

template <class Symbol> const void* __lsAddressOf(const Symbol& symbol) { return (const void*)&symbol; }
inline const void* __lsAddressOf(const void*&& symbol) { return symbol; }
#define __LS_SYMBOL __lsAddressOf(static_cast<Symbol&&>(symbol))

template <class Symbol> cudaError_t cudaGetSymbolAddress(void** memory, Symbol&& symbol, __LS_AT) {
    size_t bytes;
    return __lsFindSymbol(memory, &bytes, __LS_SYMBOL, at);
}
template <class Symbol> cudaError_t cudaGetSymbolSize(size_t* bytes, Symbol&& symbol, __LS_AT) {
    void* memory;
    return __lsFindSymbol(&memory, bytes, __LS_SYMBOL, at);
}
template <class Symbol>
cudaError_t cudaMemcpyToSymbol(Symbol&& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice, __LS_AT) {
    void* memory;
    const cudaError_t error = cudaGetSymbolAddress(&memory, __LS_SYMBOL, at);
    return error != cudaSuccess ? error : cudaMemcpy((char*)memory + offset, from, bytes, kind, at);
}
template <class Symbol>
cudaError_t cudaMemcpyFromSymbol(void* to, Symbol&& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost, __LS_AT) {
    void* memory;
    const cudaError_t error = cudaGetSymbolAddress(&memory, __LS_SYMBOL, at);
    return error != cudaSuccess ? error : cudaMemcpy(to, (char*)memory + offset, bytes, kind, at);
}
template <class Symbol>
cudaError_t cudaMemcpyToSymbolAsync(Symbol&& symbol, const void* from, size_t bytes, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t = 0, __LS_AT) {
    return cudaMemcpyToSymbol(__LS_SYMBOL, from, bytes, offset, kind, at);
}
template <class Symbol>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, Symbol&& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t = 0, __LS_AT) {
    return cudaMemcpyFromSymbol(to, __LS_SYMBOL, bytes, offset, kind, at);
}

// Kernels.

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes = 0, cudaStream_t stream = 0) {
    return cudaLaunchKernel((const void*)kernel, grid, block, arguments, sharedBytes, stream);
}
template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute, int value) {
    return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel, int threads, size_t) {
    return __lsAnswer(blocks, threads < 64 ? 32 : 2048 / threads);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel, size_t = 0, int limit = 0) {
    cudaDeviceGetAttribute(blocks, cudaDevAttrMultiProcessorCount, 0);
    cudaDeviceGetAttribute(threads, cudaDevAttrMaxThreadsPerBlock, 0);
    *threads = limit > 0 && limit < *threads ? limit : *threads;
    return __lsAnswer(blocks, *blocks * (2048 / *threads));
}

// Devices, streams and events.

inline cudaError_t cudaGetDeviceCount(int* count) { return __lsAnswer(count, 1); }
inline cudaError_t cudaGetDevice(int* device) { return __lsAnswer(device, 0); }
inline cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return __lsAnswer(device, 0); }
inline cudaError_t cudaDeviceCanAccessPeer(int* can, int, int) { return __lsAnswer(can, 0); }
inline cudaError_t cudaDeviceEnablePeerAccess(int, unsigned) { return cudaErrorInvalidDevice; }
inline cudaError_t cudaDeviceDisablePeerAccess(int) { return cudaErrorInvalidDevice; }
inline cudaError_t cudaDriverGetVersion(int* version) { return __lsAnswer(version, 12000); }
inline cudaError_t cudaRuntimeGetVersion(int* version) { return __lsAnswer(version, 12000); }
inline cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return __lsAnswer(banks, cudaSharedMemBankSizeFourByte);
}
inline cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    *least = 0;
    return __lsAnswer(greatest, -5);
}
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
inline cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaDeviceSynchronize(); }
inline cudaError_t cudaStreamQuery(cudaStream_t) { return cudaDeviceSynchronize(); }
inline cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaDeviceSynchronize(); }
inline cudaError_t cudaEventQuery(cudaEvent_t) { return cudaDeviceSynchronize(); }
inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return cudaEventCreate(event, flags);
}
inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) { return cudaStreamCreate(stream); }
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned, int) {
    return cudaStreamCreate(stream);
}
inline cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned) {
    callback(stream, cudaDeviceSynchronize(), data);
    return cudaSuccess;
}
inline cudaError_t cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t function, void* data) {
    function(data);
    return cudaSuccess;
}

inline cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) { return cudaSuccess; }
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t = 0, unsigned = 0) { return cudaSuccess; }
inline cudaError_t cudaMemPrefetchAsync(const void*, size_t, int, cudaStream_t = 0) { return cudaSuccess; }
inline cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, int) { return cudaSuccess; }
inline cudaError_t cudaMemPrefetchAsync(const void*, size_t, cudaMemLocation, unsigned, cudaStream_t = 0) {
    return cudaSuccess;
}
inline cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, cudaMemLocation) { return cudaSuccess; }
inline cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }
inline cudaError_t cudaDeviceSetLimit(cudaLimit, size_t) { return cudaSuccess; }
inline cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }
inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }
template <class Kernel> cudaError_t cudaFuncSetCacheConfig(Kernel, cudaFuncCache) { return cudaSuccess; }
template <class Kernel> cudaError_t cudaFuncSetSharedMemConfig(Kernel, cudaSharedMemConfig) { return cudaSuccess; }
inline cudaError_t cudaProfilerStart() { return cudaSuccess; }
inline cudaError_t cudaProfilerStop() { return cudaSuccess; }
