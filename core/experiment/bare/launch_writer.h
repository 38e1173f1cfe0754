#pragma once

#include "core/experiment/bare/names.h"
#include "core/experiment/definition.h"

namespace lanescope::bare {

/// Writes a guess as parameters, buffers and a pass whose sizes follow the input. What the definition already has
/// under the same names is shared.
void appendLaunch(spec::Definition& definition, const Guess& guess, const KernelSignature& kernel,
                  const Settings& settings);

/// How many numbers one element takes, padding included.
std::size_t numbersPerElement(const KernelParameter& parameter);

Pattern patternOf(Contents contents);

} // namespace lanescope::bare
