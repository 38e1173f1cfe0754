#include "core/device/process/child_process.h"

#include <fmt/core.h>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace lanescope {
namespace {

pid_t spawnHelper(const std::filesystem::path& program, const std::vector<std::string>& arguments, int socket,
                  int output) {
    std::vector<char*> words{const_cast<char*>(program.c_str())};
    for (const std::string& argument : arguments) {
        words.push_back(const_cast<char*>(argument.c_str()));
    }
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, channelDescriptor);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t id = 0;
    const int error = posix_spawn(&id, program.c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw DeviceError(
            fmt::format("Could not start {}: {}.", program.string(), std::generic_category().message(error)));
    }
    return id;
}

int killAndReap(pid_t id) {
    // A process that is already on its way out keeps its own exit status.
    ::kill(id, SIGKILL);
    int status = 0;
    while (::waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

} // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments) {
    std::array<int, 2> ends{};
    orThrow(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "start a helper program");
    m_channel = Channel(Descriptor(ends[0]));
    const Descriptor childEnd(ends[1]);
    m_id = spawnHelper(program, arguments, childEnd.get(), m_output.file());
}

ChildProcess::~ChildProcess() {
    if (m_id != 0) {
        killAndReap(m_id);
    }
}

bool ChildProcess::isAlive() {
    if (m_id != 0 && ::waitpid(m_id, nullptr, WNOHANG) != 0) {
        m_id = 0;
    }
    return m_id != 0;
}

Death ChildProcess::awaitDeath() {
    const int status = killAndReap(std::exchange(m_id, 0));
    return {.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            .exitStatus = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
            .lastWords = lastLineOf(m_output.take())};
}

} // namespace lanescope
