#pragma once

#include "core/engine/remote/archive.h"
#include "core/engine/remote/queue.h"
#include "core/engine/remote/stream.h"

#include <thread>

// A message is the pieces of one compressed frame, and then an empty piece. An empty piece by itself is a sign of life.

namespace lanescope::remote {

/// Inputs come up again with every run, and results seldom do.
template <class Message>
inline constexpr std::size_t rememberedBytes = std::size_t{std::is_same_v<Message, Order> ? 1100 : 64} << 20U;

/// Sends on a thread of its own, so that a slow link holds nobody up.
template <class Message>
class Outbox {
public:
    void post(Message message) { m_waiting.push(std::move(message)); }

    /// Messages wait until this is called. The stream must be closed before the outbox is destroyed.
    void open(Stream stream) {
        m_thread = std::jthread([this, stream](const std::stop_token& stop) {
            blockBrokenPipeSignal();
            try {
                while (!stop.stop_requested()) {
                    sendNext(stream, stop);
                }
            } catch (const ChannelClosed&) {
                // The reader finds that out too.
            }
        });
    }

private:
    void sendNext(const Stream& stream, const std::stop_token& stop) {
        constexpr std::chrono::seconds betweenSignsOfLife{2};
        if (const std::optional<Message> message = m_waiting.pop(stop, betweenSignsOfLife)) {
            Compressor compressor([&](std::string_view piece) {
                if (!piece.empty()) {
                    stream.writePiece(piece);
                }
            });
            writeMessage(compressor, m_sent, *message);
        }
        stream.writePiece({});
    }

    Queue<Message> m_waiting;
    ArrayMemory m_sent{rememberedBytes<Message>};
    /// Last, so that it ends before the members it uses.
    std::jthread m_thread;
};

template <class Message>
class Inbox {
public:
    explicit Inbox(Stream stream) : m_stream(stream) {}

    /// Throws ChannelClosed, Silence or FileFault, and is then of no more use.
    Message receive() {
        std::string first;
        while (first.empty()) {
            first = m_stream.readPiece();
        }
        Decompressor decompressor([&] { return first.empty() ? m_stream.readPiece() : std::exchange(first, {}); });
        Message message;
        readMessage(decompressor, m_received, message);
        return message;
    }

private:
    Stream m_stream;
    ArrayMemory m_received{rememberedBytes<Message>};
};

} // namespace lanescope::remote
