#pragma once

#include "core/experiment/buffers.h"
#include "core/experiment/launch.h"

namespace lanescope::spec {

/// Throws InputError unless what is written, and what is copied, lies within its buffer.
Transfer transferOf(const Context& context, const Write& write, const Plan& plan, const Names& names);

} // namespace lanescope::spec
