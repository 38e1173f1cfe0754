#include "core/engine/remote/stream.h"

#include "core/recording/file/intake.h"

#include <csignal>
#include <poll.h>

namespace lanescope::remote {
namespace {

constexpr std::uint32_t longestPiece = 1U << 20U;

/// Gives how many bytes were moved.
std::size_t requireOpen(ssize_t result) {
    if (result == 0 || (result < 0 && errno != EINTR && errno != EAGAIN)) {
        throw ChannelClosed();
    }
    return std::max<ssize_t>(result, 0);
}

} // namespace

void Stream::writeLine(const std::string& line) const {
    write(line + "\n");
}

std::string Stream::readLine() const {
    std::string line;
    while (line.size() < longestLine) {
        char character = 0;
        read({&character, 1});
        if (character == '\n') {
            break;
        }
        line += character;
    }
    return line;
}

void Stream::writePiece(std::string_view piece) const {
    const auto length = static_cast<std::uint32_t>(piece.size());
    write(std::string(reinterpret_cast<const char*>(&length), sizeof length).append(piece));
}

std::string Stream::readPiece() const {
    std::uint32_t length = 0;
    read({reinterpret_cast<char*>(&length), sizeof length});
    requireMeaningful(length <= longestPiece);
    std::string piece(length, '\0');
    read(piece);
    return piece;
}

void Stream::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        pollfd watched{m_output, POLLOUT, 0};
        ::poll(&watched, 1, -1);
        bytes.remove_prefix(requireOpen(::write(m_output, bytes.data(), bytes.size())));
    }
}

void Stream::read(std::span<char> bytes) const {
    while (!bytes.empty()) {
        awaitInput();
        bytes = bytes.subspan(requireOpen(::read(m_input, bytes.data(), bytes.size())));
    }
}

void Stream::awaitInput() const {
    // Waits are counted and not timed, so that the other end is not blamed for a time when this one was suspended.
    constexpr int secondInMs = 1000;
    pollfd watched{m_input, POLLIN, 0};
    for (std::chrono::seconds waited{1}; ::poll(&watched, 1, secondInMs) <= 0; ++waited) {
        if (m_patience && waited >= *m_patience) {
            throw Silence();
        }
    }
}

void blockBrokenPipeSignal() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

} // namespace lanescope::remote
