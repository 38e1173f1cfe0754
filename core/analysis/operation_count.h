#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// The calls of `combine` by the traced groups. Index arithmetic never counts.
struct OperationCount {
    std::uint64_t operations = 0;
    /// The steps that hold any.
    std::uint64_t steps = 0;

    bool operator==(const OperationCount&) const = default;
};

OperationCount countOperations(const ProgramMap& program, const Trace& trace);
/// Over all passes.
OperationCount countOperations(const Recording& recording);

} // namespace lanescope
