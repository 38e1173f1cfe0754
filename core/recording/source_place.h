#pragma once

#include "core/recording/position.h"

namespace lanescope {

/// The lines to show for a position. They count from 1.
struct SourcePlace {
    /// A position in ProgramMap::files.
    std::uint32_t file = 0;
    /// Of the current statement or, at the start of a pass, of the kernel's head.
    std::uint32_t firstLine = 0;
    std::uint32_t lastLine = 0;
    bool isStatement = false;
    /// Those of the finding that lie in the same file.
    std::vector<std::uint32_t> faultyLines;
};

/// Nothing if the kernel is in no file. `finding` is a position in the recording's findings.
std::optional<SourcePlace> sourcePlaceOf(const Recording& recording, Position position,
                                         std::optional<std::size_t> finding);

} // namespace lanescope
