#pragma once

#include "core/experiment/expression.h"

namespace lanescope::spec {

/// The sources that apply, with `T`, `combine`, `IDENTITY` and `keep` supplied before them.
/// `files` holds the text of each of the definition's sources.
ProgramSource assembleProgram(const Definition& definition, const std::vector<SourceFile>& files, const Values& values,
                              const DeviceInfo& device);

/// The supplied files that define `T` and `keep`.
SourceFile typeFile(ScalarType type);
SourceFile conditionFile(const std::string& condition);

/// Blanks the C++ around kernels that are wrapped in raw strings. Lines and columns stay as they are.
SourceFile unwrapped(SourceFile file);

/// Splits at white space.
std::vector<std::string> wordsIn(std::string_view text);

} // namespace lanescope::spec
