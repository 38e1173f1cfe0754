#include "core/capture/host_run.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/capture/journal.h"
#include "core/device/drivers.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanescope::capture {
namespace {

using Seconds = std::chrono::duration<double>;

/// A program that has been told to end is killed after this long.
constexpr Seconds graceToEnd{2};

/// Lists the drivers as every ICD loader takes them. Older ones need the closing slash.
std::string writeVendorsFolder(const std::filesystem::path& folder, const std::vector<std::string>& libraries) {
    create_directory(folder);
    for (std::size_t position = 0; position < libraries.size(); ++position) {
        writeFile(folder / fmt::format("{:03}.icd", position), libraries[position] + "\n");
    }
    return folder / "";
}

std::vector<std::string> hostEnvironment(const HostVariables& variables) {
    std::vector<std::string> environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!variables.contains(std::string(*entry, std::strcspn(*entry, "=")))) {
            environment.emplace_back(*entry);
        }
    }
    for (const auto& [name, value] : variables) {
        environment.push_back(fmt::format("{}={}", name, value));
    }
    return environment;
}

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

bool hasTerminal() {
    const int terminal = ::open("/dev/tty", O_RDONLY | O_CLOEXEC);
    return terminal >= 0 && ::close(terminal) == 0;
}

/// Holds back the signals that the wait for the program takes itself.
class HeldSignals {
public:
    HeldSignals() {
        sigemptyset(&m_held);
        for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
            sigaddset(&m_held, signal);
        }
        // Under nohup, a hang-up must stop nothing.
        if (struct sigaction action{}; ::sigaction(SIGHUP, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) {
            sigdelset(&m_held, SIGHUP);
        }
        std::signal(SIGCHLD, SIG_DFL);
        ::pthread_sigmask(SIG_BLOCK, &m_held, &m_before);
    }
    ~HeldSignals() {
        // One that came twice, to this process and to its group, must not end the capture too.
        while (next(Seconds(0)).si_signo != 0) {
        }
        ::pthread_sigmask(SIG_SETMASK, &m_before, nullptr);
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;

    [[nodiscard]] const sigset_t& maskBefore() const { return m_before; }

    /// Its number is zero if none came.
    [[nodiscard]] siginfo_t next(std::chrono::duration<double> patience) const {
        const timespec wait{0, static_cast<long>(patience.count() * 1e9)};
        siginfo_t signal{};
        return ::sigtimedwait(&m_held, &signal, &wait) > 0 ? signal : siginfo_t{};
    }

private:
    sigset_t m_held{};
    sigset_t m_before{};
};

pid_t spawnHost(const HostCommand& command, std::vector<std::string> environment, const sigset_t& mask, bool ownGroup) {
    std::vector<std::string> words = command.words;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | (ownGroup ? POSIX_SPAWN_SETPGROUP : 0));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!command.log.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, command.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                         0600);
    }
    if (command.divertsOutput || !command.log.empty()) {
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    }
    pid_t id = 0;
    const int error = posix_spawnp(&id, words.front().c_str(), &actions, &attributes, pointersTo(words).data(),
                                   pointersTo(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) {
        throw InputError(fmt::format("Cannot run {}: {}.", words.front(), std::generic_category().message(error)));
    }
    return id;
}

} // namespace

HostVariables layerVariables(const std::filesystem::path& journalFolder) {
    const std::filesystem::path layer = helperProgram("lanescope-layer.so");
    // The loader passes over a layer that it cannot find without a word.
    if (!exists(layer) || layer.native().find(':') != std::string::npos) {
        throw InputError(fmt::format("The capture layer {} is missing, or its path has a colon.", layer.string()));
    }
    const char* otherLayers = std::getenv("OPENCL_LAYERS");
    HostVariables variables{
        {"OPENCL_LAYERS", otherLayers != nullptr ? fmt::format("{}:{}", otherLayers, layer.string()) : layer.string()},
        {journal::folderVariable, journalFolder},
        // With its cache, PyOpenCL gives the driver a binary and no source.
        {"PYOPENCL_NO_CACHE", "1"}};
    if (const InstalledDrivers drivers = installedDrivers(); !drivers.anyLoaderFindsThem) {
        // Two copies of PoCL, such as the portable archive's and the system's, cannot share a process.
        const auto arePocl = [](const std::string& one, const std::string& next) {
            return isPocl(one) && isPocl(next);
        };
        std::vector<std::string> libraries;
        std::ranges::unique_copy(drivers.libraries, std::back_inserter(libraries), arePocl);
        variables["OCL_ICD_VENDORS"] = writeVendorsFolder(journalFolder / "vendors", libraries);
        variables["OCL_ICD_FILENAMES"] = "";
    }
    return variables;
}

HostEnding runHost(const HostCommand& command, const HostVariables& variables) {
    const HeldSignals signals;
    // In a group of its own, a script's children stop with it, but the program could not read a terminal.
    const bool ownGroup = !hasTerminal();
    const pid_t id = spawnHost(command, hostEnvironment(variables), signals.maskBefore(), ownGroup);
    const auto start = std::chrono::steady_clock::now();
    std::optional<Seconds> stoppedAt;
    int status = 0;
    while (::waitpid(id, &status, WNOHANG) == 0) {
        const siginfo_t signal = signals.next(Seconds(0.1));
        const Seconds elapsed = std::chrono::steady_clock::now() - start;
        const bool isTold = signal.si_signo != 0 && signal.si_signo != SIGCHLD;
        if (stoppedAt && elapsed > *stoppedAt + graceToEnd) {
            ::kill(ownGroup ? -id : id, SIGKILL);
        } else if (!stoppedAt && (isTold || (command.timeoutSeconds && elapsed.count() > *command.timeoutSeconds))) {
            stoppedAt = elapsed;
            // The terminal has sent its signal to the program too.
            if (!isTold || signal.si_code != SI_KERNEL) {
                ::kill(ownGroup ? -id : id, isTold ? signal.si_signo : SIGTERM);
            }
        }
    }
    return {.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            .exitStatus = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
            .wasStopped = stoppedAt.has_value()};
}

} // namespace lanescope::capture
