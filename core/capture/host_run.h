#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lanescope::capture {

struct HostCommand {
    /// The program and its arguments.
    std::vector<std::string> words;
    std::optional<double> timeoutSeconds;
    /// Its standard output goes to standard error.
    bool divertsOutput = false;
    /// If set, both go to this file instead.
    std::filesystem::path log;
};

struct HostEnding {
    /// Zero if it exited.
    int signal = 0;
    int exitStatus = 0;
    /// The timeout ran out, or this process was told to end.
    bool wasStopped = false;
};

using HostVariables = std::map<std::string, std::string>;

/// Those that put the capture layer into an OpenCL program. Throws InputError if it is missing.
HostVariables layerVariables(const std::filesystem::path& journalFolder);

/// Runs the program with further variables, on this process's standard streams. Until it ends, a signal that would
/// end this process goes to the program instead. Call it before any thread is started.
/// Throws InputError if the program cannot be started.
HostEnding runHost(const HostCommand& command, const HostVariables& variables);

} // namespace lanescope::capture
