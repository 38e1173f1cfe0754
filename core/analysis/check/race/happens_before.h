#pragma once

#include "core/analysis/check/race/sync_graph.h"

namespace lanescope {

/// Whether fences and atomics put either access before the other: a release, an atomic that changes a cell, an atomic
/// that sees the change and an acquire, all in a scope that holds both work-items. Barriers carry that order to the
/// rest of a group, and work-items pass it on. Unless `thorough`, it follows only short chains.
bool happensInOrder(const SyncGraph& graph, const Conflict& conflict, bool thorough);

} // namespace lanescope
