#pragma once

#include "app/commands/export.h"
#include "ui/slides/shown_stop.h"

namespace lanescope {

/// Runs a lecture's stops, or else the target as the one stop that the options describe.
/// Throws InputError if the export's file would replace one that was read.
Deck deckOf(const RunOptions& options, const ExportOptions& wanted);

/// Throws InputError if the options would set what a lecture's stops do.
void requireOnlyDevice(const RunOptions& options);

/// What `run` and `check` do with a lecture: they run every stop, and say how it went.
ExitStatus rehearseCommand(const RunOptions& options, Format format);

} // namespace lanescope
