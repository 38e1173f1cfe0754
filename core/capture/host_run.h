#pragma once

#include <filesystem>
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
};

struct HostEnding {
    /// Zero if it exited.
    int signal = 0;
    int exitStatus = 0;
    /// The timeout ran out, or this process was told to end.
    bool wasStopped = false;
};

/// Runs the program with the capture layer, on this process's standard streams. Until it ends, a signal that would
/// end this process goes to the program instead. Call it before any thread is started.
/// Throws InputError if the program cannot be started.
HostEnding runHost(const HostCommand& command, const std::filesystem::path& journalFolder);

} // namespace lanescope::capture
