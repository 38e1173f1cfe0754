#pragma once

#include "core/recording/recording.h"

#include <set>

namespace lanescope {

/// The statements in the user's own files that leave an event whenever they run.
std::set<StatementId> visibleStatements(const ProgramMap& program);

/// Those that no work-item came to.
std::set<StatementId> unreachedStatements(const Recording& recording);

/// The lines of a file that hold nothing but such statements.
std::set<std::uint32_t> unreachedLines(const Recording& recording, std::uint32_t file);

/// A sentence that names their lines, or nothing if there are none.
std::string describeUnreached(const Recording& recording);

} // namespace lanescope
