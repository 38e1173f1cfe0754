#pragma once

#include "tests/device/lessons/trial.h"

namespace lanescope::oracle {

/// Its data is a matrix, a picture or a graph, or it reads it by a pattern of its own.
bool isStructured(const Trial& trial);

/// What such a lesson must give, for small values.
Scalars expectedOfStructured(const Trial& trial, const Scalars& input);

} // namespace lanescope::oracle
