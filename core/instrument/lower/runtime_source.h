#pragma once

#include "core/program/program_map.h"

namespace lanescope::instrumenter {

/// Where a program's private memory objects lie in each work-item's arena, and what is kept beside it.
struct Arena {
    std::vector<std::uint64_t> offsets;
    std::uint64_t bytes = 0;
    std::uint64_t alignment = 1;
    /// A pointer could outlive one of the objects.
    bool hasLifetimes = false;
    std::size_t fieldSlots = 0;
};

/// The number of memory objects in the spaces before `space`.
std::uint32_t firstObjectIn(const ProgramMap& map, Space space);

/// The OpenCL C runtime, with the constants it shares with the host.
std::string runtimeSource(const ProgramMap& map, const Arena& arena, bool nativeSubGroups);

} // namespace lanescope::instrumenter
