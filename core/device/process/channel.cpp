#include "core/device/process/channel.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <poll.h>
#include <sys/socket.h>

namespace lanescope {
namespace {

constexpr int waitingIntervalMs = 10;

struct PacketHeader {
    std::uint64_t bytes = 0;
    std::uint64_t files = 0;
};

/// Room for the one descriptor that may ride along with some bytes.
struct FileSlot {
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> bytes{};
};

std::span<char> charactersOf(PacketHeader& header) {
    return {reinterpret_cast<char*>(&header), sizeof header};
}

bool mustWait(ssize_t result) {
    return result < 0 && (errno == EAGAIN || errno == EINTR);
}

void requireOpen(ssize_t result) {
    if (result == 0 || (result < 0 && (errno == EPIPE || errno == ECONNRESET))) {
        throw ChannelClosed();
    }
    orThrow(result, "talk to a helper program");
}

} // namespace

void Channel::send(const Packet& packet, const WhileWaiting& whileWaiting) {
    PacketHeader header{packet.bytes.size(), packet.files.size()};
    sendBytes(charactersOf(header), -1, whileWaiting);
    sendBytes(packet.bytes, -1, whileWaiting);
    for (const Descriptor& file : packet.files) {
        sendBytes(std::array<char, 1>{}, file.get(), whileWaiting);
    }
}

void Channel::awaitPacket(const WhileWaiting& whileWaiting) {
    await(POLLIN, whileWaiting);
}

Packet Channel::receive(const WhileWaiting& whileWaiting) {
    PacketHeader header;
    receiveBytes(charactersOf(header), whileWaiting);
    Packet packet;
    packet.bytes.resize(header.bytes);
    receiveBytes(packet.bytes, whileWaiting);
    for (std::array<char, 1> carrier{}; packet.files.size() < header.files;) {
        packet.files.push_back(receiveBytes(carrier, whileWaiting));
    }
    return packet;
}

void Channel::await(short events, const WhileWaiting& whileWaiting) {
    pollfd watched{m_socket.get(), events, 0};
    while (::poll(&watched, 1, whileWaiting ? waitingIntervalMs : -1) <= 0) {
        if (whileWaiting) {
            whileWaiting();
        }
    }
}

void Channel::sendBytes(std::span<const char> bytes, int file, const WhileWaiting& whileWaiting) {
    while (!bytes.empty()) {
        iovec part{const_cast<char*>(bytes.data()), bytes.size()};
        msghdr message{.msg_iov = &part, .msg_iovlen = 1};
        FileSlot slot;
        if (file >= 0) {
            message.msg_control = slot.bytes.data();
            message.msg_controllen = slot.bytes.size();
            cmsghdr* control = CMSG_FIRSTHDR(&message);
            control->cmsg_len = CMSG_LEN(sizeof file);
            control->cmsg_level = SOL_SOCKET;
            control->cmsg_type = SCM_RIGHTS;
            std::memcpy(CMSG_DATA(control), &file, sizeof file);
        }
        const ssize_t sent = ::sendmsg(m_socket.get(), &message, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (mustWait(sent)) {
            await(POLLOUT, whileWaiting);
            continue;
        }
        requireOpen(sent);
        bytes = bytes.subspan(sent);
    }
}

Descriptor Channel::receiveBytes(std::span<char> bytes, const WhileWaiting& whileWaiting) {
    int file = -1;
    while (!bytes.empty()) {
        iovec part{bytes.data(), bytes.size()};
        FileSlot slot;
        msghdr message{
            .msg_iov = &part, .msg_iovlen = 1, .msg_control = slot.bytes.data(), .msg_controllen = slot.bytes.size()};
        const ssize_t received = ::recvmsg(m_socket.get(), &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
        if (mustWait(received)) {
            await(POLLIN, whileWaiting);
            continue;
        }
        requireOpen(received);
        if (const cmsghdr* control = CMSG_FIRSTHDR(&message)) {
            std::memcpy(&file, CMSG_DATA(control), sizeof file);
        }
        bytes = bytes.subspan(received);
    }
    return Descriptor(file);
}

} // namespace lanescope
