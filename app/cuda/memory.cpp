#include "app/cuda/memory.h"

#include "core/device/process/shared_array.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace lanescope::cuda {
namespace {

/// Addresses after each allocation that belong to no other.
constexpr std::size_t marginBytes = std::size_t{1} << 16;

std::byte* mapAddresses(void* address, std::size_t bytes, int protection) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address != nullptr ? MAP_FIXED : 0);
    void* start = ::mmap(address, bytes, protection, flags, -1, 0);
    return start == MAP_FAILED ? nullptr : static_cast<std::byte*>(start);
}

bool isProgramsOwn(const Allocation& allocation) {
    return allocation.kind == Allocation::Kind::Registered || allocation.kind == Allocation::Kind::Variable;
}

/// From the first block that differs to the last. A block splits no element.
Stretch differenceBetween(std::span<const std::byte> one, std::span<const std::byte> other) {
    constexpr std::size_t block = 256;
    Stretch difference{one.size(), 0};
    for (std::size_t first = 0; first < one.size(); first += block) {
        const std::size_t end = std::min(first + block, one.size());
        if (std::memcmp(&one[first], &other[first], end - first) != 0) {
            difference = {std::min(difference.first, first), end};
        }
    }
    return difference;
}

} // namespace

void Allocation::noteChange(Stretch stretch) {
    // More would bury the launches of the experiment under writes.
    constexpr std::size_t mostStretches = 16;
    const bool joinsAll = untold.size() >= mostStretches;
    std::erase_if(untold, [&](const Stretch& known) {
        const bool joins = joinsAll || (known.first <= stretch.end && stretch.first <= known.end);
        if (joins) {
            stretch = {std::min(stretch.first, known.first), std::max(stretch.end, known.end)};
        }
        return joins;
    });
    untold.push_back(stretch);
}

const Array& Allocation::takeSnapshot() {
    if (kind != Kind::Device) {
        const Stretch changed = snapshot ? differenceBetween(contents, snapshot->bytes()) : Stretch{0, contents.size()};
        if (changed.first < changed.end) {
            noteChange(changed);
            snapshot.reset();
        }
    }
    if (!snapshot) {
        snapshot = shareableCopy(ScalarType::UChar, contents);
    }
    return *snapshot;
}

bool Allocation::adopt(const Array& values) {
    const std::byte* bytes = values.bytes().data();
    if (bytes == snapshot->bytes().data() || std::memcmp(bytes, contents.data(), contents.size()) == 0) {
        return false;
    }
    std::memcpy(contents.data(), bytes, contents.size());
    snapshot = values;
    return true;
}

Allocation* Memory::allocate(Allocation::Kind kind, std::size_t bytes) {
    std::byte* contents = mapAddresses(nullptr, bytes + marginBytes, PROT_READ | PROT_WRITE);
    std::byte* address =
        kind == Allocation::Kind::Device ? mapAddresses(nullptr, bytes + marginBytes, PROT_NONE) : contents;
    if (contents == nullptr || address == nullptr) {
        return nullptr;
    }
    m_deviceBytes += kind == Allocation::Kind::Device ? bytes : 0;
    return &(m_allocations[address] = {.kind = kind, .address = address, .contents = {contents, bytes}});
}

Allocation& Memory::enrol(Allocation::Kind kind, std::span<std::byte> contents) {
    return m_allocations[contents.data()] = {.kind = kind, .address = contents.data(), .contents = contents};
}

void Memory::release(Allocation& allocation) {
    if (isProgramsOwn(allocation)) {
        m_allocations.erase(m_allocations.find(allocation.address));
        return;
    }
    const std::size_t bytes = allocation.contents.size();
    if (allocation.kind == Allocation::Kind::Device) {
        ::munmap(allocation.contents.data(), bytes + marginBytes);
        m_deviceBytes -= bytes;
    } else {
        mapAddresses(allocation.address, bytes + marginBytes, PROT_NONE);
    }
    allocation.isFreed = true;
    allocation.snapshot.reset();
}

void Memory::releaseAll() {
    for (auto& [address, allocation] : m_allocations) {
        if (!allocation.isFreed && !isProgramsOwn(allocation)) {
            release(allocation);
        }
    }
}

Location Memory::locate(const void* pointer) {
    const auto after = m_allocations.upper_bound(static_cast<const std::byte*>(pointer));
    if (after == m_allocations.begin()) {
        return {};
    }
    Allocation& allocation = std::prev(after)->second;
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(allocation.address);
    const bool belongs = offset < allocation.contents.size() + (isProgramsOwn(allocation) ? 0 : marginBytes);
    return belongs ? Location{&allocation, offset} : Location();
}

} // namespace lanescope::cuda
