#pragma once

#include "core/engine/remote/connection.h"
#include "core/experiment/experiment.h"
#include "core/program/device_info.h"

#include <optional>
#include <string>
#include <vector>

namespace lanescope {

class Engine;

/// What to run and on what, as typed.
struct RunOptions {
    std::string target;
    std::string device;
    /// With no destination, the devices are this computer's.
    Host host;
    std::optional<std::string> inputFile;
    /// By the name of the buffer.
    std::map<std::string, std::string> bufferFiles;
    /// As Settings::expected.
    std::map<std::string, Expectation> expected;
    std::optional<std::string> column;
    std::optional<std::string> values;
    std::optional<std::string> size;
    std::optional<std::string> pattern;
    std::optional<std::string> seed;
    std::optional<std::string> schedule;
    /// Each is NAME=VALUE.
    std::vector<std::string> assignments;
    bool lessonsInCuda = false;

    /// Takes FILE or BUFFER=FILE.
    void addInput(const std::string& text);
    /// The same, where a source may be followed by :KERNEL and a table by :COLUMN.
    void addExpectation(const std::string& text);
    /// Nothing but the target is given.
    [[nodiscard]] bool isBare() const { return *this == RunOptions{.target = target}; }
    bool operator==(const RunOptions&) const = default;
};

/// The target, in the language that the options ask for.
Experiment experimentOf(const RunOptions& options);

/// What the options leave open about the input, such as the size when only a seed is given, stays as the target has it.
Settings settingsOf(const RunOptions& options);

/// The device that the options choose, here or on their host.
DeviceInfo deviceOf(const RunOptions& options, Engine& engine);

} // namespace lanescope
