#pragma once

#include "core/base/error.h"

#include <memory>
#include <string>

namespace lanescope {

/// Another computer, as the user named it.
struct Host {
    /// As `ssh` takes it: "lab", "ada@gpu.example.edu", "ssh://gpu.example.edu:2222".
    std::string destination;
    /// Shell text that goes before Lanescope there: "srun --gres=gpu:1". It may be empty.
    std::string launcher;

    bool operator==(const Host&) const = default;
};

/// The other computer could not be reached, or was lost. It says nothing about a kernel, so it is no DeviceError.
class LinkError : public Error {
public:
    using Error::Error;
};

/// Throws InputError for a name that `ssh` could take for an option, or a shell in its configuration for a command.
void requirePlainDestination(std::string_view name);

namespace remote {
class Link;
} // namespace remote

/// While this exists, all engines may use that computer's devices, through one login. That is made when it is first
/// needed, and again after it was lost. So nothing but a Connection can have Lanescope log in anywhere.
class Connection {
public:
    /// Throws InputError unless the destination is plain and the launcher is one line.
    explicit Connection(const Host& host);
    /// What is under way there ends with a LinkError.
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Throws LinkError if there is no Connection to it.
    static std::shared_ptr<remote::Link> linkTo(const std::string& destination);

private:
    Host m_host;
    std::shared_ptr<remote::Link> m_link;
};

/// The whole life of `lanescope --serve`: offers this computer's devices on standard input and output.
[[noreturn]] void serveDevices();

} // namespace lanescope
