#pragma once

#include "core/device/process/descriptor.h"

#include <functional>
#include <span>
#include <vector>

namespace lanescope {

/// An encoded message, and the files that hold its large arrays.
struct Packet {
    std::string bytes;
    std::vector<Descriptor> files;
};

/// The other process has gone.
struct ChannelClosed : std::exception {};

/// One end of a socket that carries packets. One thread may send while another receives.
class Channel {
public:
    /// Called every few milliseconds while the other side is silent, and may throw to give up.
    /// With none, the wait has no end.
    using WhileWaiting = std::function<void()>;

    explicit Channel(Descriptor socket) : m_socket(std::move(socket)) {}

    void send(const Packet& packet, const WhileWaiting& whileWaiting = {});
    /// Returns when there is something to receive. Giving up here leaves the channel usable.
    void awaitPacket(const WhileWaiting& whileWaiting);
    Packet receive(const WhileWaiting& whileWaiting = {});

private:
    void await(short events, const WhileWaiting& whileWaiting);
    void sendBytes(std::span<const char> bytes, int file, const WhileWaiting& whileWaiting);
    Descriptor receiveBytes(std::span<char> bytes, const WhileWaiting& whileWaiting);

    Descriptor m_socket;
};

} // namespace lanescope
