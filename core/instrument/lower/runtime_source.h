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
    std::size_t givenSlots = 0;
};

/// The number of memory objects in the spaces before `space`.
std::uint32_t firstObjectIn(const ProgramMap& map, Space space);

std::string_view keywordFor(Space space);

/// Where a work-item's context keeps the address of an object. With guards, it keeps none for private ones.
std::string startOf(const ProgramMap& map, ObjectId object);

/// What stands in for the runtime in a program without guards.
std::string unguardedRuntimeSource(const ProgramMap& map);

/// The OpenCL C runtime, with the constants it shares with the host.
std::string runtimeSource(const ProgramMap& map, const Arena& arena, bool nativeSubGroups, Schedule schedule);

} // namespace lanescope::instrumenter
