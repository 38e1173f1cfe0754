#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lanescope {

using Words = std::vector<std::string>;

/// Changes to this process's environment. A variable without a value is removed.
using Environment = std::map<std::string, std::optional<std::string>>;

struct ProcessRequest {
    /// The program and its arguments.
    Words words;
    std::filesystem::path folder;
    Environment environment;
    /// It gets SIGTERM as soon as it has printed something.
    bool isTerminated = false;
};

struct ProcessRun {
    bool crashed = false;
    /// The signal, if it crashed.
    int status = 0;
    std::string out;
    std::string err;
};

/// Waits for it to end.
ProcessRun runProcess(const ProcessRequest& request);

/// The names of what a folder holds, hidden files included, in order.
Words namesIn(const std::filesystem::path& folder);

} // namespace lanescope
