#pragma once

#include "core/program/staging.h"

namespace lanescope {

/// The GPU that the cost model imagines, whatever device the trace came from. Both numbers are at least 1.
struct Hardware {
    static constexpr std::uint32_t bankBytes = 4;
    static constexpr std::uint32_t sectorBytes = 32;
    /// The most that one instruction moves for a lane.
    static constexpr std::uint32_t instructionBytes = 16;

    std::uint32_t warpWidth = 32;
    std::uint32_t bankCount = 32;

    /// Every array is taken to start in bank 0, and every buffer at the start of a sector.
    [[nodiscard]] std::uint32_t bankOf(std::uint64_t offset) const {
        return static_cast<std::uint32_t>(offset / bankBytes % bankCount);
    }
    [[nodiscard]] static std::uint64_t sectorOf(std::uint64_t offset) { return offset / sectorBytes; }

    bool operator==(const Hardware&) const = default;
};

/// How the user looks at the cost model: on what hardware, and which part of it lies over the diagram.
struct CostView {
    using Overlay = CostOverlay;

    Hardware hardware;
    Overlay overlay = Overlay::None;

    bool operator==(const CostView&) const = default;
};

/// What an experiment asks for, and `usual` where it asks for nothing.
constexpr CostView costViewOf(const Staging& staging, const CostView& usual = {}) {
    return {{staging.warpWidth != 0 ? staging.warpWidth : usual.hardware.warpWidth,
             staging.bankCount != 0 ? staging.bankCount : usual.hardware.bankCount},
            staging.overlay != CostOverlay::None ? staging.overlay : usual.overlay};
}

} // namespace lanescope
