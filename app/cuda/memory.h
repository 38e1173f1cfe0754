#pragma once

#include "core/capture/journal.h"
#include "core/data/array.h"

#include <map>
#include <optional>

namespace lanescope::cuda {

/// Bytes of an allocation.
struct Stretch {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Memory that kernels can reach. Between launches it lies in this process.
struct Allocation {
    enum class Kind : std::uint8_t { Device, Managed, Pinned, Registered, Variable };

    Kind kind = Kind::Device;
    /// What the program knows it by. Device memory cannot be touched there.
    std::byte* address = nullptr;
    std::span<std::byte> contents;
    bool isFreed = false;
    /// The contents as the latest launch took or left them, which cost nothing to hand to the next.
    std::optional<Array> snapshot;
    /// Zero until it is in the journal.
    journal::Id id = 0;
    /// What has changed without the journal's knowing.
    std::vector<Stretch> untold;

    void noteChange(Stretch stretch);
    /// Finds what the host has changed without a call, and brings the snapshot up to date.
    const Array& takeSnapshot();
    /// Takes what a launch left. Gives whether that is new.
    bool adopt(const Array& values);
};

/// Where a pointer points. It has no allocation if that is the host's own memory.
struct Location {
    Allocation* allocation = nullptr;
    std::size_t offset = 0;

    [[nodiscard]] bool is(Allocation::Kind kind) const { return allocation != nullptr && allocation->kind == kind; }
};

class Memory {
public:
    /// Null if there is no room.
    Allocation* allocate(Allocation::Kind kind, std::size_t bytes);
    /// For memory that the program has already.
    Allocation& enrol(Allocation::Kind kind, std::span<std::byte> contents);
    /// Its addresses are never given out again, so that a later use can be named.
    void release(Allocation& allocation);
    void releaseAll();

    /// A pointer that is somewhat past the end of an allocation still belongs to it.
    Location locate(const void* pointer);
    [[nodiscard]] std::size_t deviceBytesInUse() const { return m_deviceBytes; }

private:
    std::map<const std::byte*, Allocation, std::less<>> m_allocations;
    std::size_t m_deviceBytes = 0;
};

} // namespace lanescope::cuda
