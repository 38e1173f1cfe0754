#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// The work-items of one group that take part in a step, ascending.
std::vector<std::uint64_t> activeItems(const Trace& trace, const Step& step, GroupIndex group);

/// What one group does in a step, told from its events alone. It starts in lower case.
std::string describeStep(const ProgramMap& program, const Trace& trace, const Step& step, GroupIndex group);

} // namespace lanescope
