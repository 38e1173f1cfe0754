#include "app/commands/command_line.h"

int main(int argc, char** argv) {
    return lanescope::runCommandLine(argc, argv, [](const lanescope::RunOptions&) -> int {
        throw lanescope::InputError("This program has no window. Name a command; --help lists them.");
    });
}
