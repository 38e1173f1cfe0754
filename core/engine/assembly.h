#pragma once

#include "core/device/messages.h"

namespace lanescope {

/// Fills in the passes, final buffers, result and findings of a recording that has its plan and program.
void assemble(Recording& recording, const RunOutcome& outcome, const std::stop_token& stop);

/// Decodes logs of a pass, whose buffers the record already has.
std::shared_ptr<const Trace> traceOf(const Recording& recording, PassIndex pass, std::span<const GroupLog> logs);

Table<BufferIndex, Array> valuesOf(const BufferStates& states);

} // namespace lanescope
