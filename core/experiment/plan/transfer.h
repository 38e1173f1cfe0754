#pragma once

#include "core/experiment/plan/buffers.h"
#include "core/experiment/plan/launch.h"

namespace lanescope::spec {

/// Throws InputError unless what is written, and what is copied, lies within its buffer.
void addWrite(PlanDraft& draft, const Context& context, const Write& write, const Names& names);

} // namespace lanescope::spec
