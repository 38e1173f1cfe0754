#pragma once

#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace lanescope {

struct ProgramRun {
    int status = 0;
    std::string out;
    std::string err;

    /// Throws unless standard output is one JSON value and nothing else.
    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the real program in a folder of its own, with no display.
class Program : public testing::Test, protected ScratchFolder {
protected:
    ProgramRun run(const std::vector<std::string>& arguments);
    /// Adds --json, and expects the status.
    nlohmann::json report(std::vector<std::string> arguments, int status = 0);

    /// Gives the name of a .sim file that launches kernel `k` on four work-items with one buffer of 1, 2, 3, 4.
    std::string simulation(const std::string& body);
    /// From now on the program finds no OpenCL driver.
    void hideDrivers() { m_hidesDrivers = true; }

private:
    bool m_hidesDrivers = false;
};

} // namespace lanescope
