#pragma once

#include "core/device/process/channel.h"

#include <chrono>
#include <optional>

namespace lanescope::remote {

inline constexpr std::size_t longestLine = 4096;

/// The other end has been silent for longer than it may be.
struct Silence : std::exception {};

/// The bytes that go to and from another computer: lines of greeting, and then pieces that make up messages. It reads
/// nothing ahead, so another process can take over. One thread may write while another reads. All of these throw
/// ChannelClosed.
class Stream {
public:
    /// It owns neither.
    Stream(int input, int output) : m_input(input), m_output(output) {}

    /// From now on, reading throws Silence after this long.
    void limitSilence(std::chrono::seconds patience) { m_patience = patience; }

    void writeLine(const std::string& line) const;
    /// A longer line than `longestLine` comes in parts.
    [[nodiscard]] std::string readLine() const;

    void writePiece(std::string_view piece) const;
    /// Throws FileFault for one that is longer than any that a Compressor makes.
    [[nodiscard]] std::string readPiece() const;

private:
    void write(std::string_view bytes) const;
    void read(std::span<char> bytes) const;
    void awaitInput() const;

    int m_input;
    int m_output;
    std::optional<std::chrono::seconds> m_patience;
};

/// Has writing to a closed link fail on this thread, where it would end the process.
void blockBrokenPipeSignal();

} // namespace lanescope::remote
