#include "core/engine/remote/process_group.h"

#include "core/device/process/descriptor.h"

#include <algorithm>
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>

namespace lanescope::remote {
namespace {

[[noreturn]] void becomeProgram(char* const* words, std::array<int, 3> standardFiles, pid_t parent) {
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::setsid();
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (int file = 0; file < std::ssize(standardFiles); ++file) {
        ::dup2(standardFiles[file], file);
    }
    if (::getppid() == parent) {
        ::execvp(words[0], words);
    }
    ::_exit(ProcessGroup::notStartedStatus);
}

} // namespace

ProcessGroup::ProcessGroup(std::vector<std::string> words, std::array<int, 3> standardFiles) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    const pid_t parent = ::getpid();
    // posix_spawn cannot ask for a signal when the parent dies.
    m_id = orThrow(::fork(), "start a program");
    if (m_id == 0) {
        becomeProgram(pointers.data(), standardFiles, parent);
    }
}

ProcessGroup::~ProcessGroup() {
    // A scheduler's client takes a moment to give its job back. The program may be yet to make its group.
    constexpr std::chrono::seconds grace{2};
    for (const int signal : {SIGTERM, SIGKILL}) {
        if (::kill(-m_id, signal) != 0) {
            ::kill(m_id, signal);
        }
        std::ignore = awaitEnd(grace);
    }
    ::waitpid(m_id, nullptr, WNOHANG);
}

std::optional<int> ProcessGroup::awaitEnd(std::chrono::milliseconds patience) const {
    constexpr int signalled = 128;
    for (const auto end = std::chrono::steady_clock::now() + patience;;) {
        // It is not reaped, so that its number is still that of its group.
        siginfo_t ending{};
        if (::waitid(P_PID, m_id, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid != 0) {
            return ending.si_status + (ending.si_code == CLD_EXITED ? 0 : signalled);
        }
        if (std::chrono::steady_clock::now() >= end) {
            return std::nullopt;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

} // namespace lanescope::remote
