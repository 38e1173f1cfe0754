#pragma once

#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace lanescope {

/// Runs the real program in a folder of its own, with no display.
class Program : public testing::Test, protected ScratchFolder {
protected:
    /// A `wrapper` is a command that starts the program, such as {"prlimit", "--fsize=1"}.
    ProcessRun run(const Words& arguments, const Words& wrapper = {});
    /// Adds --json, and expects the status. Throws unless standard output is one JSON value and nothing else.
    nlohmann::json report(Words arguments, int status = 0);

    /// Gives the name of a .sim file that launches kernel `k` on four work-items with one buffer of 1, 2, 3, 4.
    std::string simulation(const std::string& body);
    /// From now on the program finds no OpenCL driver.
    void hideDrivers();

    Environment m_environment{
        {"DISPLAY", std::nullopt}, {"WAYLAND_DISPLAY", std::nullopt}, {"QT_QPA_PLATFORM", std::nullopt}};
};

} // namespace lanescope
