#pragma once

#include "core/analysis/cause/trail.h"

namespace lanescope {

/// The inputs that go into a value in the kernels but not in a reference kernel, or the other way round.
std::optional<Clue> compareInputs(const Trail& own, const Trail& reference);

/// A statement that goes into a wrong value and no right one, or into every right one and not the wrong.
std::optional<Clue> compareStatements(const Trail& wrong, const std::vector<Trail>& right);

/// Data in a variable behind the cell, which its writer overwrites before any use.
std::optional<Clue> findDiscardedValue(const Trail& trail);
/// A partial result, or one of many copies, that the writer's group leaves unused in local or private memory.
std::optional<Clue> findStrandedValue(const Trail& trail);

} // namespace lanescope
