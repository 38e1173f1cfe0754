#pragma once

#include "core/program/program_map.h"

#include <set>

namespace lanescope {

/// These sources, and all that may supply their values, directly or through variables.
std::set<Source> suppliersOf(const ProgramMap& program, std::vector<Source> sources);

/// The innermost loop around two sites.
std::optional<LoopId> commonLoopOf(const ProgramMap& program, SiteId one, SiteId other);
/// The same or, if there is none, the loop around the only call of the helper that holds both.
std::optional<LoopId> loopAround(const ProgramMap& program, SiteId one, SiteId other);

} // namespace lanescope
