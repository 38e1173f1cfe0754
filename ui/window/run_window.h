#pragma once

#include "core/engine/remote/connection.h"
#include "core/experiment/experiment.h"

namespace lanescope {

struct WindowOptions {
    /// A lesson's id or a file. Empty for the lesson that the window opens on.
    std::string target;
    Settings settings;
    /// An index or part of a name. Empty for the default device.
    std::string device;
    /// The computer to look for it on, if it has a destination.
    Host host;
    bool lessonsInCuda = false;
};

/// What the window needs of the QApplication, which must exist.
void prepareApplication();

/// Makes the QApplication, shows the window until it is closed, and gives the exit status.
int runWindow(int& argc, char** argv, const WindowOptions& options);

} // namespace lanescope
