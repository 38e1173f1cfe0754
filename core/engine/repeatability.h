#pragma once

#include "core/program/plan.h"
#include "core/program/program_map.h"

namespace lanescope {

/// Where kernels without findings compute the same values again, from the most places to the fewest.
enum class Repeatability : std::uint8_t {
    Anywhere,
    /// They depend on rounding, or on the width of sub-groups.
    OnSameDevice,
    /// They depend on the order of atomics.
    Nowhere,
};

/// What is known of a buffer's contents without running anything.
struct Provenance {
    Repeatability repeatability = Repeatability::Anywhere;
    /// As the latest kernel to write it saw it.
    std::optional<ValueType> element;
};

/// A point between the launches of a plan.
struct Moment {
    /// How many passes have run.
    std::size_t passes = 0;
    /// The host's transfers that follow them have been made too.
    bool transferred = false;
};

Provenance provenanceOf(BufferIndex buffer, Moment moment, const Plan& plan, const ProgramMap& program);

} // namespace lanescope
