#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace lanescope::remote {

/// A program from the PATH and all that it starts, with no terminal to ask questions on. They are ended when this is
/// destroyed, and the program also if the thread that made this dies.
class ProcessGroup {
public:
    /// That of a program which could not be started. It is none that a shell or `ssh` uses.
    static constexpr int notStartedStatus = 253;

    /// `standardFiles` become its standard input, output and error.
    ProcessGroup(std::vector<std::string> words, std::array<int, 3> standardFiles);
    ~ProcessGroup();
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;

    /// Gives the program's exit status, as a shell would, if it ends in time.
    [[nodiscard]] std::optional<int> awaitEnd(std::chrono::milliseconds patience) const;

private:
    pid_t m_id = 0;
};

} // namespace lanescope::remote
