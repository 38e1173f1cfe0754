#pragma once

#include "core/program/plan.h"

namespace lanescope::mutation {

struct Simulated {
    Table<BufferIndex, Array> buffers;
    /// Of races, accesses out of bounds and divergent barriers.
    std::string complaints;
};

/// Runs a plan's kernels, as they are written, on Oclgrind. It has no sub-groups, so each work-item is one of its own.
Simulated simulate(const Plan& plan);

} // namespace lanescope::mutation
