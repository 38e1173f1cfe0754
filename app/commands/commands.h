#pragma once

#include "app/commands/run_options.h"

#include <filesystem>

namespace lanescope {

enum class ExitStatus : std::uint8_t {
    Fine = 0,
    /// Findings, or a wrong result.
    Faulty = 1,
    BadInput = 2,
    DeviceFailed = 3,
    /// Nothing was found, but not everything could be checked.
    Incomplete = 4,
};

enum class Format : std::uint8_t { Tables, Json };

/// Where `run` writes files. An empty path asks for none.
struct RunOutputs {
    std::filesystem::path recording;
    std::filesystem::path result;
};

/// What `bench` takes several of. It measures every target at every size.
struct BenchOptions {
    std::vector<std::string> targets;
    std::vector<std::string> sizes;
    /// Measures all that the charts show: every size up to the one given, and without targets every lesson.
    bool forCharts = false;
    /// Where to save the measurements, if anywhere.
    std::filesystem::path output;
};

// A command prints to standard output only once nothing can go wrong any more, and throws otherwise.

ExitStatus devicesCommand(const Host& host, Format format);
ExitStatus listCommand(Format format);
ExitStatus runCommand(const RunOptions& options, const RunOutputs& outputs, Format format);
ExitStatus checkCommand(const RunOptions& options, Format format);
ExitStatus claimsCommand(const std::vector<std::string>& targets, const RunOptions& options, Format format);
ExitStatus benchCommand(const RunOptions& options, const BenchOptions& bench, Format format);

} // namespace lanescope
