#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// The work-items of one group that take part in a step, ascending.
std::vector<std::uint64_t> activeItems(const Trace& trace, const Step& step, GroupIndex group);

/// Whether other work-items take part, or pass a test, in one traced group than in another.
bool groupsDiffer(const Trace& trace, const Step& step);

/// What one group does in a step, told from its events alone. It starts in lower case. `whose` follows the numbers of
/// its work-items, and is empty if they need no more said.
std::string describeStep(const ProgramMap& program, const Trace& trace, const Step& step, GroupIndex group,
                         const std::string& whose);

} // namespace lanescope
