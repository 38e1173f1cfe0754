#pragma once

#include "core/experiment/reference/verification.h"

namespace lanescope::spec {

struct FileReference {
    FileInput file;
    /// Relative. It takes the place of what rounding is worked out to allow.
    std::optional<double> tolerance;
    bool ordered = true;
};

/// Compares a result with a data file.
Verdict judgeByFile(const FileReference& reference, const Plan& plan, const Array& result, const DeviceRuns& runs);

} // namespace lanescope::spec
