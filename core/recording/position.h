#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// A place in a recording: just after a step or, with no step, just before the pass starts.
struct Position {
    PassIndex pass;
    std::optional<StepIndex> step;

    auto operator<=>(const Position&) const = default;
};

enum class Direction : std::uint8_t { Backward, Forward };

} // namespace lanescope
