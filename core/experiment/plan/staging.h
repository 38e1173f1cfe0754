#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

// Both throw InputError.

Schedule scheduleNamed(const Text& name);

/// Gives a finished plan its schedule, and what the definition says of how to draw it.
void stage(Plan& plan, const Definition& definition, const Settings& settings);

} // namespace lanescope::spec
