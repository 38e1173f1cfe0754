#pragma once

#include "core/device/process/descriptor.h"

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

namespace lanescope {

/// A socket that listens on a free port of the loopback address.
struct LoopbackPort {
    LoopbackPort();

    Descriptor socket;
    std::uint16_t number = 0;
};

/// It is no valid descriptor if nothing listens there.
Descriptor connectOnLoopback(std::uint16_t port);

/// Stands for the network: passes connections on to another port of the loopback address, late.
class Relay {
public:
    Relay(std::uint16_t target, std::chrono::milliseconds roundTrip);

    [[nodiscard]] std::uint16_t port() const { return m_port.number; }
    [[nodiscard]] std::size_t connections() const { return m_connections; }
    /// Towards the target.
    [[nodiscard]] std::size_t bytesSent() const { return m_bytesSent; }
    /// Calls `action` once, on another thread, before more than so many further bytes have got to the target.
    void afterSending(std::size_t bytes, std::function<void()> action);
    /// Ends the connections that there are.
    void cut() { m_cutConnections = m_connections.load(); }

private:
    void acceptAll(const std::stop_token& stop);
    void pump(int from, int to, bool isSending, std::size_t connection);

    LoopbackPort m_port;
    std::uint16_t m_target;
    std::chrono::microseconds m_delay;
    std::atomic<std::size_t> m_connections = 0;
    std::atomic<std::size_t> m_cutConnections = 0;
    std::atomic<std::size_t> m_bytesSent = 0;
    std::function<void()> m_action;
    std::atomic<std::size_t> m_bytesBeforeAction = SIZE_MAX;
    /// Last, so that it ends before the members it uses.
    std::jthread m_thread{[this](const std::stop_token& stop) { acceptAll(stop); }};
};

} // namespace lanescope
