#pragma once

#include "core/analysis/debug/breakpoints.h"

namespace lanescope {

/// What the user has set in the debugger for one experiment.
struct DebugNotes {
    std::vector<debug::Breakpoint> breakpoints;
    std::vector<std::string> watches;
    /// The texts that the lines of the breakpoints count in, by the names of their files.
    std::map<std::string, std::string> texts;
};

/// What tells a recording's experiment from others, in any run and any window.
std::string debugKeyOf(const Recording& recording);

DebugNotes rememberedDebugNotes(const std::string& key);
void rememberDebugNotes(const std::string& key, const DebugNotes& notes);

} // namespace lanescope
