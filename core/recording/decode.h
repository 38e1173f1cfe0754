#pragma once

#include "core/program/plan.h"
#include "core/recording/group_log.h"
#include "core/recording/trace.h"

namespace lanescope {

/// Aligns the work-items of some groups of a pass into steps, and links each value to its sources.
/// The logs are in ascending order of group. `before` and `after` are the buffers' contents around the pass: they
/// tell which of two racing writes a load saw, and which came last. Throws DeviceError if a log is damaged.
Trace decodeTrace(const ProgramMap& program, const Pass& pass, std::span<const GroupLog> logs,
                  const Table<BufferIndex, Array>& before, const Table<BufferIndex, Array>& after);

} // namespace lanescope
