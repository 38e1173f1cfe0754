#pragma once

#include "core/device/process/channel.h"
#include "core/device/process/output_capture.h"

#include <filesystem>
#include <optional>

namespace lanescope {

/// The descriptor at which a helper program finds its end of the channel.
inline constexpr int channelDescriptor = 3;

/// How a process ended.
struct Death {
    /// Zero if it exited.
    int signal = 0;
    int exitStatus = 0;
    /// The last line it wrote.
    std::string lastWords;
};

/// A running helper program, killed when this is destroyed. What it prints never reaches the user's terminal.
class ChildProcess {
public:
    ChildProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    Channel& channel() { return m_channel; }
    /// Whether it still runs. Once it does not, only the destructor may be called.
    bool isAlive();
    void forgetOutput() { m_output.take(); }
    /// Call when the channel has closed.
    Death awaitDeath();

private:
    OutputCapture m_output;
    Channel m_channel{Descriptor()};
    pid_t m_id = 0;
};

} // namespace lanescope
