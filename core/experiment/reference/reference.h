#pragma once

#include "core/experiment/plan/buffers.h"

namespace lanescope::spec {

/// What lineage may test: set if the reference is a plain reduction or scan of a whole buffer.
/// The definition must have a reference, and the plan must have been made from it.
std::optional<Aggregation> aggregationOf(const Definition& definition, const Plan& plan);

} // namespace lanescope::spec
