#pragma once

#include "app/commands/run_options.h"

#include <functional>

namespace lanescope {

/// Shows the window and gives the exit status.
using WindowOpener = std::function<int(const RunOptions&)>;

/// Runs the command that the arguments name or, if they name none, opens the window. Gives the exit status.
int runCommandLine(int argc, char** argv, const WindowOpener& openWindow);

} // namespace lanescope
