#pragma once

#include "core/experiment/definition.h"

namespace lanescope {

/// Variants of one algorithm are compared on the same settings. Elsewhere only the user's own file comes along.
Settings carriedOver(const Settings& settings, const Experiment& from, const Experiment& to);

/// The definition that runs, with no settings, as the given one does with `settings`.
spec::Definition withDefaults(spec::Definition definition, const Settings& settings);

} // namespace lanescope
