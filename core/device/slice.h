#pragma once

#include "core/device/messages.h"

namespace lanescope {

/// One launch of an instrumented kernel: some of a pass's groups, and the log that they write.
struct Slice {
    GroupRange groups;
    logformat::Level level = logformat::Level::Guard;
    std::size_t firstChunkWords = 0;
    std::size_t logWords = logformat::statusWords;
    /// The Runaway site of a loop to cut short.
    std::optional<SiteId> cappedLoop;
};

using StatusWords = std::array<std::uint32_t, logformat::statusWords>;

} // namespace lanescope
