#pragma once

#include "core/program/plan.h"
#include "core/program/program_map.h"

namespace lanescope {

/// A checksum of all that decides what a run computes: its sources and headers, options, data and launches.
/// Experiments store it, so it must stay the same from one version to the next.
std::string fingerprintOf(const Plan& plan, const ProgramMap& program);

} // namespace lanescope
