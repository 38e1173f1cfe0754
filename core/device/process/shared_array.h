#pragma once

#include "core/data/array.h"
#include "core/device/process/descriptor.h"

namespace lanescope {

/// Arrays of this size and more pass between processes as mapped files, which both sides then share.
inline constexpr std::size_t sharedArrayBytes = std::size_t{1} << 18;

enum class Backing : std::uint8_t { Memory, Disk };

/// A copy of `bytes` that costs nothing to send to another process.
Array shareableCopy(ScalarType type, std::span<const std::byte> bytes, Backing backing = Backing::Memory);

/// The array itself if it already costs nothing to send, or else a copy that does.
Array shareable(const Array& array);

/// Where an array lies in a file that has no name.
struct FileRegion {
    Descriptor file;
    std::size_t offset = 0;
};

/// The array has at least `sharedArrayBytes`. It is copied unless it lies in a file already.
FileRegion regionOf(const Array& array);
Array mapArray(ScalarType type, FileRegion region, std::size_t bytes);

/// Says that an array will not be read for a while. If it lies in a file, it stops counting as this process's memory.
void setAside(const Array& array);

/// Zeros that take no memory.
Array zeroArray(ScalarType type, std::size_t length);

} // namespace lanescope
