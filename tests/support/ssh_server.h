#pragma once

#include "core/engine/remote/process_group.h"
#include "tests/support/relay.h"
#include "tests/support/scratch_folder.h"

namespace lanescope {

/// OpenSSH's own server on the loopback address, with keys and a home folder that are made for it. While it exists,
/// the `ssh` on the PATH reads no configuration but one that knows these hosts:
///
/// - `lab` logs in, through the relay, and finds the Lanescope that was built;
/// - `stranger` has an unknown host key, and `impostor` another key than is known;
/// - `locked` refuses the login.
class SshServer {
public:
    explicit SshServer(std::chrono::milliseconds roundTrip = {});
    ~SshServer();
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;

    [[nodiscard]] Relay& relay() { return m_relay; }
    [[nodiscard]] const ScratchFolder& home() const { return m_home; }
    /// Puts a shell script in the place of Lanescope there.
    void replaceLanescope(const std::string& script) const;
    /// The command lines of the clients, and of all that was started there.
    [[nodiscard]] std::vector<std::string> processes() const;
    /// The same, once they have had a few seconds to end.
    [[nodiscard]] std::vector<std::string> processesLeft() const;

private:
    void writeKeys() const;
    void writeConfigurations() const;
    void writeScript(const std::string& name, const std::string& script) const;

    ScratchFolder m_home;
    std::string m_searchPath = std::getenv("PATH");
    std::uint16_t m_port = LoopbackPort().number;
    Relay m_relay;
    std::optional<remote::ProcessGroup> m_daemon;
};

} // namespace lanescope
