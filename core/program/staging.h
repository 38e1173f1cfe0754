#pragma once

#include <cstdint>

namespace lanescope {

/// The part of the cost model that lies over the diagram.
enum class CostOverlay : std::uint8_t { None, Warps, Banks, Sectors, Atomics };

/// How an experiment asks to be looked at, so that a small picture shows its point. It changes nothing that runs.
struct Staging {
    /// Zero leaves either to the user.
    std::uint32_t warpWidth = 0;
    std::uint32_t bankCount = 0;
    CostOverlay overlay = CostOverlay::None;

    bool operator==(const Staging&) const = default;
};

} // namespace lanescope
