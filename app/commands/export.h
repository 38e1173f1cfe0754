#pragma once

#include "app/commands/commands.h"

namespace lanescope {

/// As typed.
struct ExportOptions {
    std::filesystem::path file;
    std::optional<std::string> step;
    /// "rows" or "grid".
    std::optional<std::string> picture;
    /// The chart of device times, in place of the diagram.
    bool chart = false;
    /// Every step of loops and routines, where some would be taken whole.
    bool unfold = false;
};

ExitStatus exportCommand(const RunOptions& options, const ExportOptions& wanted, Format format);

} // namespace lanescope
