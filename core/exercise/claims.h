#pragma once

#include "core/engine/engine.h"

namespace lanescope {

struct ClaimOutcome {
    /// With the figures of the run in it.
    std::string text;
    bool holds = false;
    /// The condition, and what the names in it came to: "conflict_ways > 1, with conflict_ways = 2".
    std::string evidence;
};

/// Runs an experiment at its defaults, and tests each of its claims. One that it is held against runs on the same
/// input, with the parameters that the two share. Throws as Engine::run does, and InputError for a claim that means
/// nothing.
std::vector<ClaimOutcome> testClaims(Engine& engine, const Experiment& experiment, const DeviceInfo& device,
                                     const Supervision& supervision = {});

} // namespace lanescope
