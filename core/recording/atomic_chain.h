#pragma once

#include "core/base/index.h"

#include <optional>
#include <span>

namespace lanescope {

/// One event's access to one cell.
struct CellAccess {
    EventIndex event;
    /// The cell's bytes as the event found them, if it reads, and as it left them, if it writes.
    std::optional<std::uint64_t> found;
    std::optional<std::uint64_t> left;
};

/// Orders the atomics on one cell so that each finds what the one before it left, beginning with the value `start`
/// if that is known. Where some are missing, the stretches between them follow by rising value, as counters do.
void chainAtomics(std::span<CellAccess> atomics, std::optional<std::uint64_t> start);

} // namespace lanescope
