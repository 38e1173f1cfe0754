#pragma once

#include <cstdint>

namespace lanescope {

/// The GPU that the cost model imagines, whatever device the trace came from. Both numbers are at least 1.
struct Hardware {
    static constexpr std::uint32_t bankBytes = 4;
    static constexpr std::uint32_t sectorBytes = 32;

    std::uint32_t warpWidth = 32;
    std::uint32_t bankCount = 32;

    /// Every array is taken to start in bank 0, and every buffer at the start of a sector.
    [[nodiscard]] std::uint32_t bankOf(std::uint64_t offset) const {
        return static_cast<std::uint32_t>(offset / bankBytes % bankCount);
    }
    [[nodiscard]] static std::uint64_t sectorOf(std::uint64_t offset) { return offset / sectorBytes; }

    bool operator==(const Hardware&) const = default;
};

/// What an overlay on the diagram shows of the cost model.
enum class CostOverlay : std::uint8_t { None, Banks, Warps, Sectors, Atomics };

} // namespace lanescope
