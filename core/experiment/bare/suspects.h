#pragma once

#include "core/experiment/bare/reading.h"

namespace lanescope::bare {

/// The parts of a guess that have a say in some trouble.
struct Suspects {
    /// Numbers, and buffers by their contents.
    Positions arguments;
    bool groups = false;
};

Suspects suspectsOf(const Reading& reading, const Trouble& trouble);

} // namespace lanescope::bare
