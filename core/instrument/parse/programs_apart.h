#pragma once

#include "core/instrument/parse/file_scope.h"

#include <functional>

namespace lanescope::instrumenter {

/// Makes several programs, and the units of each, into one text. The file that starts a unit ends the macros of the
/// one before, and renames what would clash with an earlier one. `scopeOf` is asked about each unit alone.
InstrumentRequest withProgramsApart(InstrumentRequest request,
                                    const std::function<FileScope(const InstrumentRequest&)>& scopeOf);

} // namespace lanescope::instrumenter
