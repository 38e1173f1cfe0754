#include "core/engine/remote/login.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/device/process/output_capture.h"
#include "core/engine/remote/process_group.h"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

namespace lanescope::remote {
namespace {

constexpr std::string_view greetingMark = "Lanescope is ready: ";

/// The version, and a digest of the sources that give messages and logs their meaning.
std::string ownEdition() {
    return boost::trim_copy(readFile(helperProgram("edition"), longestLine));
}

std::string differentLanescope(const Host& host, const std::string& edition) {
    return fmt::format("{} has a different Lanescope: {}, and this one is {}. Install the same on both.",
                       host.destination, edition, ownEdition());
}

/// Empty if the cause is none that we know.
std::string explainFailedLogin(const Host& host, std::optional<int> status, const std::string& printed) {
    constexpr int commandNotFound = 127;
    const auto says = [&](const char* words) { return printed.find(words) != std::string::npos; };
    if (status == ProcessGroup::notStartedStatus) {
        return "There is no `ssh` on this computer's PATH. Install OpenSSH's client.";
    }
    if (says("HOST IDENTIFICATION HAS CHANGED")) {
        return fmt::format("The host key of {} has changed, so Lanescope did not log in. Ask its administrator why.",
                           host.destination);
    }
    if (says("Host key verification failed")) {
        return fmt::format("The host key of {0} is unknown. Run `ssh {0}` in a terminal once, and check the key that "
                           "it shows.",
                           host.destination);
    }
    if (says("Permission denied (") || says("Too many authentication failures")) {
        return fmt::format("{0} refused the login. Lanescope asks for no password, so `ssh {0}` must work without "
                           "one: with a key, an agent or a shared connection.",
                           host.destination);
    }
    if (status == commandNotFound) {
        return fmt::format("Lanescope was not found on {}. Put `lanescope` on the PATH there, or in ~/.local/bin.",
                           host.destination);
    }
    return says("Not expected: --serve") ? differentLanescope(host, "an older one") : "";
}

} // namespace

std::vector<std::string> sshCommandFor(const Host& host) {
    std::vector<std::string> words{"ssh", "-T", "-x", "-a"};
    // Whatever the configuration says, nothing is asked, no port is opened, and no process stays behind.
    for (const char* option : {"BatchMode=yes", "ClearAllForwardings=yes", "ControlMaster=no", "RemoteCommand=none",
                               "LogLevel=ERROR", "ConnectTimeout=15", "ServerAliveInterval=5"}) {
        words.insert(words.end(), {"-o", option});
    }
    // Every login shell reads this alike.
    words.insert(words.end(), {"--", host.destination, "sh -c 'PATH=$PATH:$HOME/.local/bin; exec lanescope --serve'"});
    return words;
}

void greet(const Stream& stream) {
    stream.writeLine(fmt::format("\n{}{}", greetingMark, ownEdition()));
}

void awaitGreeting(const Stream& stream, const Host& host) {
    constexpr int mostOtherLines = 1000;
    constexpr std::size_t longestEdition = 40;
    for (int count = 0; count < mostOtherLines; ++count) {
        if (const std::string line = stream.readLine(); line.starts_with(greetingMark)) {
            const std::string edition = line.substr(greetingMark.size(), longestEdition);
            if (edition == ownEdition() + "\r") {
                throw LinkError(fmt::format("Lanescope on {} was given a terminal, which would garble its replies. "
                                            "Have the launcher make none.",
                                            host.destination));
            }
            if (edition != ownEdition()) {
                throw LinkError(differentLanescope(host, edition));
            }
            return;
        }
    }
    throw LinkError(fmt::format("What answers on {} is not Lanescope.", host.destination));
}

std::string explainEnd(const Host& host, Stage stage, std::optional<int> status, const std::string& printed) {
    constexpr int sshFailed = 255;
    const std::string line = lastLineOf(printed);
    const std::string lastWords = line.empty() ? "" : " The last message was: " + line;
    if (stage == Stage::Connected || (stage == Stage::Launching && status == sshFailed)) {
        return fmt::format("The link to {} was lost.{}", host.destination, lastWords);
    }
    if (stage == Stage::Launching) {
        return fmt::format("The launcher `{}` did not start Lanescope on {}.{}", host.launcher, host.destination,
                           lastWords);
    }
    if (std::string known = explainFailedLogin(host, status, printed); !known.empty()) {
        return known;
    }
    return fmt::format("{} {}.{}", status == sshFailed ? "Could not reach" : "Lanescope did not start on",
                       host.destination, lastWords);
}

} // namespace lanescope::remote
