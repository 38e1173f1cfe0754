#include "tests/support/relay.h"

#include <deque>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <vector>

namespace lanescope {
namespace {

sockaddr_in loopbackAddress(std::uint16_t port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

Descriptor newSocket() {
    Descriptor socket(orThrow(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "make a socket"));
    const int yes = 1;
    ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    return socket;
}

bool awaitBytes(int socket) {
    pollfd watched{socket, POLLIN, 0};
    return ::poll(&watched, 1, 1) > 0;
}

} // namespace

LoopbackPort::LoopbackPort() : socket(newSocket()) {
    sockaddr_in address = loopbackAddress(0);
    socklen_t size = sizeof address;
    orThrow(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), size), "find a port");
    orThrow(::listen(socket.get(), SOMAXCONN), "listen");
    ::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
    number = ntohs(address.sin_port);
}

Descriptor connectOnLoopback(std::uint16_t port) {
    Descriptor socket = newSocket();
    const sockaddr_in address = loopbackAddress(port);
    if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        return {};
    }
    return socket;
}

Relay::Relay(std::uint16_t target, std::chrono::milliseconds roundTrip)
    : m_target(target), m_delay(std::chrono::microseconds(roundTrip) / 2) {}

void Relay::afterSending(std::size_t bytes, std::function<void()> action) {
    m_action = std::move(action);
    m_bytesBeforeAction = m_bytesSent + bytes;
}

void Relay::acceptAll(const std::stop_token& stop) {
    std::vector<std::jthread> links;
    while (!stop.stop_requested()) {
        if (awaitBytes(m_port.socket.get())) {
            links.emplace_back([this, connection = ++m_connections,
                                client = Descriptor(::accept4(m_port.socket.get(), nullptr, nullptr, SOCK_CLOEXEC))] {
                const Descriptor server = connectOnLoopback(m_target);
                const std::jthread sending([&] { pump(client.get(), server.get(), true, connection); });
                pump(server.get(), client.get(), false, connection);
            });
        }
    }
    cut();
}

void Relay::pump(int from, int to, bool isSending, std::size_t connection) {
    using Clock = std::chrono::steady_clock;
    std::deque<std::pair<Clock::time_point, std::string>> underWay;
    std::vector<char> buffer(std::size_t{1} << 16U);
    for (bool isOpen = true; (isOpen || !underWay.empty()) && connection > m_cutConnections;) {
        if (awaitBytes(isOpen ? from : -1)) {
            const ssize_t count = ::read(from, buffer.data(), buffer.size());
            isOpen = count > 0;
            underWay.emplace_back(Clock::now() + m_delay, std::string(buffer.data(), isOpen ? count : 0));
            m_bytesSent += isSending ? underWay.back().second.size() : 0;
            if (isSending && m_bytesSent > m_bytesBeforeAction) {
                m_bytesBeforeAction = SIZE_MAX;
                m_action();
                continue;
            }
        }
        for (; !underWay.empty() && underWay.front().first <= Clock::now(); underWay.pop_front()) {
            ::send(to, underWay.front().second.data(), underWay.front().second.size(), MSG_NOSIGNAL);
        }
    }
    ::shutdown(to, SHUT_RDWR);
}

} // namespace lanescope
