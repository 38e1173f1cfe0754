#include "app/cuda/runtime.h"
#include "core/base/files.h"

#include <fmt/core.h>

#include <cstring>

namespace lanescope::cuda {
namespace {

using MemoryKind = Allocation::Kind;

void allocateFor(void** pointer, MemoryKind kind, std::size_t bytes) {
    if (pointer == nullptr) {
        throw Mistake{.text = "An allocation needs the address of a pointer, as in `cudaMalloc(&data, bytes)`."};
    }
    *pointer = nullptr;
    if (bytes == 0) {
        return;
    }
    const DeviceInfo& device = runtime->kernels.device();
    const std::size_t room = device.globalMemoryBytes - runtime->memory.deviceBytesInUse();
    const bool fits = bytes <= (kind == MemoryKind::Device ? room : device.globalMemoryBytes);
    const Allocation* allocation = fits ? runtime->memory.allocate(kind, bytes) : nullptr;
    if (allocation == nullptr) {
        throw Mistake{cudaErrorMemoryAllocation, fmt::format("There is no room for {}: {} has {} left.",
                                                             formatBytes(bytes), device.name, formatBytes(room))};
    }
    *pointer = allocation->address;
}

void releaseFor(const char* call, void* pointer, std::initializer_list<MemoryKind> kinds, const char* origin) {
    runtime->synchronise();
    if (pointer == nullptr) {
        return;
    }
    const auto [allocation, offset] = runtime->memory.locate(pointer);
    if (allocation == nullptr || offset != 0 || std::ranges::count(kinds, allocation->kind) == 0) {
        throw Mistake{.text = fmt::format("{} is given a pointer that did not come from {}.", call, origin)};
    }
    if (allocation->isFreed) {
        throw Mistake{.text = fmt::format("{} is given memory that was freed already.", call)};
    }
    runtime->memory.release(*allocation);
}

/// `deed` is what the call does there: "The copy writes".
Location locateWhole(const void* pointer, std::size_t bytes, const char* deed) {
    if (pointer == nullptr) {
        throw Mistake{.text = fmt::format("{} through a null pointer, so it does nothing.", deed)};
    }
    const Location start = runtime->memory.locate(pointer);
    if (start.allocation == nullptr) {
        return start;
    }
    if (start.allocation->isFreed) {
        throw Mistake{.text = fmt::format("{} memory that was freed, so it does nothing.", deed)};
    }
    if (const std::size_t size = start.allocation->contents.size();
        start.offset > size || bytes > size - start.offset) {
        throw Mistake{.text = fmt::format("{} past the end, so it does nothing: {} bytes{} in an allocation of {}.",
                                          deed, bytes,
                                          start.offset == 0 ? "" : fmt::format(" from byte {}", start.offset), size)};
    }
    return start;
}

/// A GPU tells device memory by its address, so it refuses only a copy that takes host memory for the device's.
void checkDirection(const Location& target, const Location& source, cudaMemcpyKind kind, const __LsCallSite& at) {
    static constexpr std::array names{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
                                      "cudaMemcpyDeviceToDevice"};
    if (kind == cudaMemcpyDefault) {
        return;
    }
    if (static_cast<std::size_t>(kind) >= names.size()) {
        throw Mistake{cudaErrorInvalidMemcpyDirection, "The copy's last argument is not a direction."};
    }
    const bool saysToDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    const bool saysFromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    const bool isRefused =
        (saysToDevice && target.allocation == nullptr) || (saysFromDevice && source.allocation == nullptr);
    const bool isForgiven =
        (!saysToDevice && target.is(MemoryKind::Device)) || (!saysFromDevice && source.is(MemoryKind::Device));
    if (!isRefused && !isForgiven) {
        return;
    }
    const auto sideOf = [](const Location& location) {
        return location.allocation == nullptr || location.is(MemoryKind::Pinned) ? "host" : "device";
    };
    std::string text =
        fmt::format("The copy has the wrong direction{}: it says {}, but goes from {} memory to {} "
                    "memory. The destination comes first.",
                    isRefused ? ", so it does nothing" : "", names.at(kind), sideOf(source), sideOf(target));
    if (isRefused) {
        throw Mistake{.text = std::move(text)};
    }
    runtime->remark(at, text);
}

std::byte* contentsOrOwn(const Location& location, const void* pointer) {
    return location.allocation != nullptr ? location.allocation->contents.data() + location.offset
                                          : static_cast<std::byte*>(const_cast<void*>(pointer));
}

} // namespace
} // namespace lanescope::cuda

using namespace lanescope::cuda;

cudaError_t cudaMalloc(void** memory, size_t bytes, __LsCallSite at) {
    return perform(at, [&] { allocateFor(memory, MemoryKind::Device, bytes); });
}

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned /*flags*/, __LsCallSite at) {
    return perform(at, [&] { allocateFor(memory, MemoryKind::Managed, bytes); });
}

cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned /*flags*/, __LsCallSite at) {
    return perform(at, [&] { allocateFor(memory, MemoryKind::Pinned, bytes); });
}

cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned /*flags*/) {
    return perform({}, [&] {
        if (memory == nullptr || bytes == 0 || runtime->memory.locate(memory).allocation != nullptr) {
            throw Mistake{};
        }
        runtime->memory.enrol(MemoryKind::Registered, {static_cast<std::byte*>(memory), bytes});
    });
}

cudaError_t cudaHostUnregister(void* memory) {
    return perform({}, [&] { releaseFor("cudaHostUnregister", memory, {MemoryKind::Registered}, "cudaHostRegister"); });
}

cudaError_t cudaFree(void* memory, __LsCallSite at) {
    return perform(at, [&] {
        releaseFor("cudaFree", memory, {MemoryKind::Device, MemoryKind::Managed}, "cudaMalloc");
    });
}

cudaError_t cudaFreeHost(void* memory, __LsCallSite at) {
    return perform(at, [&] { releaseFor("cudaFreeHost", memory, {MemoryKind::Pinned}, "cudaMallocHost"); });
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, __LsCallSite at) {
    return perform(at, [&] {
        runtime->synchronise();
        if (bytes == 0) {
            return;
        }
        const Location target = locateWhole(to, bytes, "The copy writes");
        const Location source = locateWhole(from, bytes, "The copy reads");
        checkDirection(target, source, kind, at);
        if (source.is(MemoryKind::Device) && !target.is(MemoryKind::Device)) {
            runtime->transcript.addRead(source, bytes);
        }
        std::memmove(contentsOrOwn(target, to), contentsOrOwn(source, from), bytes);
        runtime->transcript.addWrite(target, bytes, source);
    });
}

cudaError_t cudaMemset(void* to, int byte, size_t bytes, __LsCallSite at) {
    return perform(at, [&] {
        if (bytes == 0) {
            return;
        }
        const Location target = locateWhole(to, bytes, "cudaMemset writes");
        if (target.allocation == nullptr) {
            throw Mistake{.text = "cudaMemset is given a host pointer, so it does nothing. Use memset."};
        }
        std::memset(contentsOrOwn(target, to), byte, bytes);
        runtime->transcript.addWrite(target, bytes);
    });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
    return perform({}, [&] {
        *total = runtime->kernels.device().globalMemoryBytes;
        *free = *total - runtime->memory.deviceBytesInUse();
    });
}

cudaError_t __lsFindSymbol(void** memory, size_t* bytes, const void* symbol, __LsCallSite at) {
    return perform(at, [&] {
        const Location variable = runtime->memory.locate(symbol);
        if (!variable.is(MemoryKind::Variable)) {
            throw Mistake{cudaErrorInvalidSymbol, "The symbol must be a `__device__` or `__constant__` variable "
                                                  "itself: not its address, and not its name in quotes."};
        }
        *memory = variable.allocation->address + variable.offset;
        *bytes = variable.allocation->contents.size() - variable.offset;
    });
}
