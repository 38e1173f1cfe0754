#pragma once

#include "core/experiment/plan/buffers.h"

namespace lanescope::spec {

// The definition must have a reference, and the plan must have been made from it.

/// What lineage may test: set if the reference is a plain reduction or scan of a whole buffer.
std::optional<Aggregation> aggregationOf(const Definition& definition, const Plan& plan);

Verdict judge(const Context& context, const Plan& plan, const Array& result, const ReferenceRunner& runReference);

std::optional<double> timeReference(const Context& context, const Plan& plan, const ReferenceRunner& runReference);

} // namespace lanescope::spec
