#pragma once

#include "tests/support/devices.h"

namespace lanescope {

struct ScreenTrial {
    /// Of the last pass.
    bool passedScreen = false;
    bool hasFindings = false;
};

/// Checks a plan with the screen and by its full log, and expects the same of both. The first `tracedGroups` groups of
/// each pass are traced.
ScreenTrial compareScreenWithLog(const Plan& plan, std::size_t tracedGroups = 0);

} // namespace lanescope
