#pragma once

#include "core/device/messages.h"

namespace lanescope {

/// How a pass's groups are put into those that the device is given.
struct Seating {
    /// More than one only in lockstep: devices order nothing between their own groups.
    std::size_t groupsAsOne = 1;
    /// As logformat::OwnLocalBytes.
    std::size_t ownLocalBytes = 0;
    /// The size of the instrumented kernel's argument `exchange`.
    std::size_t exchangeBytes = 0;
};

Seating seatingOf(const Workload& workload, const Pass& pass, const DeviceInfo& device);

} // namespace lanescope
