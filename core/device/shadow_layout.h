#pragma once

#include "core/device/messages.h"

#include <functional>

namespace lanescope {

/// Where the shadows of a pass's memory lie, as shadow_format.h describes them. All counts are of states.
struct ShadowLayout {
    struct OfBuffer {
        std::size_t first = 0;
        std::size_t cells = 0;
        std::uint32_t cellBytes = 1;
        bool mayBeWritten = false;
    };

    /// A buffer that has all its values and is only read needs none.
    std::map<BufferIndex, OfBuffer> buffers;
    std::size_t globalCells = 0;
    /// In the kernel's argument `exchange`.
    std::size_t firstLocal = 0;
    std::size_t endOfLocals = 0;
    /// The setup's word for each memory object.
    std::vector<std::uint64_t> objectWords;
};

/// Gives nothing if the screen has no rule for something in the program, or the device has no room for it.
std::optional<ShadowLayout> layOutShadows(const Workload& workload, const Pass& pass, const DeviceInfo& device,
                                          const std::function<bool(BufferIndex)>& isAllSet);

} // namespace lanescope
