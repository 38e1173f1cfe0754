#pragma once

#include "core/recording/cell_order.h"

namespace lanescope {

/// The last stage of decodeTrace(): links events to their sources, and tells data from mere indices.
/// The sightings are sorted.
void linkEvents(const ProgramMap& program, AlignedTrace& aligned, std::span<const Sighting> sightings);

} // namespace lanescope
