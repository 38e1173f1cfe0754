#include "tests/support/ssh_server.h"

#include "core/base/paths.h"
#include "tests/support/devices.h"
#include "tests/support/process.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

constexpr auto serverConfiguration = R"(ListenAddress 127.0.0.1:{port}
HostKey "{home}/host"
AuthorizedKeysFile "{home}/user.pub"
AuthenticationMethods publickey
PermitRootLogin yes
PermitUserRC no
StrictModes no
PidFile none
LogLevel QUIET
SetEnv "HOME={home}" "PATH={home}/tools" {drivers}
)";

constexpr auto clientConfiguration = R"(Host locked
  IdentityFile "{home}/other"
Host !locked *
  IdentityFile "{home}/user"
Host stranger
  HostKeyAlias stranger
Host impostor
  HostKeyAlias impostor
Host *
  HostName 127.0.0.1
  Port {port}
  HostKeyAlias lab
  IdentityAgent none
  KexAlgorithms curve25519-sha256
  UserKnownHostsFile "{home}/known"
  GlobalKnownHostsFile none
)";

/// The server must see the same drivers and caches as the tests.
std::string driverVariables() {
    installTestDrivers();
    std::string variables;
    for (const char* name : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "POCL_CACHE_DIR"}) {
        if (const char* value = std::getenv(name)) {
            variables += fmt::format("\"{}={}\" ", name, value);
        }
    }
    return variables;
}

std::string textOfProcFile(const fs::path& file) {
    std::string text;
    std::getline(std::ifstream(file), text, '\xFF');
    std::ranges::replace(text, '\0', ' ');
    return text;
}

template <class Condition>
bool comesTrue(const Condition& condition) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    while (!condition() && std::chrono::steady_clock::now() < end) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return condition();
}

} // namespace

SshServer::SshServer(std::chrono::milliseconds roundTrip) : m_relay(m_port, roundTrip) {
    const fs::path& home = m_home.path();
    for (const char* folder : {".local/bin", "client", "tools"}) {
        create_directories(home / folder);
    }
    create_symlink(mainProgram(), home / ".local/bin/lanescope");
    // An installed Lanescope must not be found there.
    for (const char* tool : {"sh", "cat", "env", "ld", "sleep"}) {
        create_symlink(fs::path("/usr/bin") / tool, home / "tools" / tool);
    }
    writeKeys();
    writeConfigurations();
    writeScript("client/ssh", fmt::format("exec /usr/bin/ssh -F '{}/ssh_config' \"$@\"", home.string()));
    ::setenv("PATH", fmt::format("{}/client:{}", home.string(), m_searchPath).c_str(), 1);

    if (::geteuid() == 0) {
        // Run by root, the server wants this folder, which only its service makes.
        fs::create_directories("/run/sshd");
    }
    m_daemon.emplace(Words{"/usr/sbin/sshd", "-D", "-e", "-f", home / "sshd_config"},
                     std::array{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO});
    if (!comesTrue([this] { return connectOnLoopback(m_port).get() >= 0; })) {
        throw std::runtime_error("sshd did not start.");
    }
}

SshServer::~SshServer() {
    ::setenv("PATH", m_searchPath.c_str(), 1);
}

void SshServer::writeKeys() const {
    for (const char* key : {"host", "user", "other"}) {
        runProcess({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key}, m_home.path()});
    }
    const auto known = [this](const std::string& key) { return readFile(m_home.path() / (key + ".pub"), 1000); };
    std::ignore = m_home.write("known", "lab " + known("host") + "impostor " + known("other"));
}

void SshServer::writeConfigurations() const {
    const std::string home = m_home.path();
    std::ignore =
        m_home.write("sshd_config", fmt::format(serverConfiguration, fmt::arg("home", home), fmt::arg("port", m_port),
                                                fmt::arg("drivers", driverVariables())));
    std::ignore = m_home.write(
        "ssh_config", fmt::format(clientConfiguration, fmt::arg("home", home), fmt::arg("port", m_relay.port())));
}

void SshServer::writeScript(const std::string& name, const std::string& script) const {
    remove(m_home.path() / name);
    permissions(m_home.write(name, "#!/bin/sh\n" + script + "\n"), fs::perms::owner_all);
}

void SshServer::replaceLanescope(const std::string& script) const {
    writeScript(".local/bin/lanescope", script);
}

std::vector<std::string> SshServer::processes() const {
    const std::string home = m_home.path();
    std::vector<std::string> found;
    for (const auto& process : fs::directory_iterator("/proc")) {
        const std::string command = textOfProcFile(process.path() / "cmdline");
        if (command.find(home + "/ssh_config") != std::string::npos ||
            textOfProcFile(process.path() / "environ").find("HOME=" + home) != std::string::npos) {
            found.push_back(command);
        }
    }
    return found;
}

std::vector<std::string> SshServer::processesLeft() const {
    return comesTrue([this] { return processes().empty(); }) ? Words() : processes();
}

} // namespace lanescope
