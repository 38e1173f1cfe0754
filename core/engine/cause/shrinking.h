#pragma once

#include "core/engine/engine.h"

namespace lanescope {

struct Shrinking {
    /// Absent if nothing smaller fails in the same way.
    std::optional<Settings> settings;
    /// Those of the smallest failure.
    std::size_t length = 0;
    std::optional<std::size_t> groupSize;
    /// What it is, and which kinds of size fail.
    std::string text;
};

/// Whether a run has failed, and a smaller one could be seen to fail too.
bool canShrink(const RunRequest& request, const Recording& recording);

/// Tries smaller groups and smaller inputs, for the smallest on which the run fails as it did.
Shrinking shrinkFailure(Engine& engine, const RunRequest& request, const Recording& recording,
                        const Supervision& supervision = {});

} // namespace lanescope
