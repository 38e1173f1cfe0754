#include "app/commands/command_line.h"
#include "ui/window/run_window.h"

int main(int argc, char** argv) {
    using namespace lanescope;
    return runCommandLine(argc, argv, [&](const RunOptions& options) {
        // Qt would take some of Lanescope's arguments for its own.
        int programOnly = 1;
        return runWindow(programOnly, argv, {options.target, settingsOf(options), options.device});
    });
}
