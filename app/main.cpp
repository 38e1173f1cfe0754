#include "app/commands/command_line.h"
#include "ui/window/run_window.h"

#include <QtGlobal>

namespace {

/// Without one, Qt would abort with advice to reinstall.
bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

} // namespace

int main(int argc, char** argv) {
    using namespace lanescope;
    return runCommandLine(argc, argv, [&](const RunOptions& options) {
        const WindowOptions window{options.target, settingsOf(options), options.device, options.host,
                                   options.lessonsInCuda};
        if (!hasDisplay()) {
            throw InputError("There is no display for the window. The commands need none; --help lists them.");
        }
        // Qt would take some of Lanescope's arguments for its own.
        int programOnly = 1;
        return runWindow(programOnly, argv, window);
    });
}
