#pragma once

#include "core/experiment/plan/expression.h"

namespace lanescope::spec {

/// The sources that apply, with `T`, `combine`, `IDENTITY` and `keep` supplied before them.
ProgramSource programFor(const Experiment& experiment, const Definition& definition, const Values& values,
                         const DeviceInfo& device);

/// The supplied file that defines `T`.
SourceFile typeFile(ScalarType type);

/// Splits at white space.
std::vector<std::string> wordsIn(std::string_view text);

} // namespace lanescope::spec
