#pragma once

#include "core/base/files.h"

#include <memory>
#include <stdexcept>
#include <vector>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace lanescope {

/// What is wrong with a file, as the end of a sentence that starts with its name: "is cut short".
class FileFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline constexpr const char* cutShort = "is cut short. Copy or save it again";

/// Writes one Zstandard frame with a checksum.
class Compressor {
public:
    explicit Compressor(ByteSink sink);

    void write(std::span<const std::byte> bytes);
    void finish();

private:
    void compress(std::span<const std::byte> bytes, bool isLast);

    ByteSink m_sink;
    std::shared_ptr<ZSTD_CCtx_s> m_context;
    /// Gathers small writes, since a call into the library costs far more than copying a field.
    std::vector<std::byte> m_pending;
    std::string m_packed;
};

/// Reads what a Compressor wrote. Throws FileFault.
class Decompressor {
public:
    /// Gives the next piece, and an empty one at the end.
    using Source = std::function<std::string()>;

    explicit Decompressor(Source source);
    explicit Decompressor(FileReader& file);

    void read(std::span<std::byte> bytes);
    void skip(std::uint64_t count);
    /// How much has been read or skipped, and how much of the file it took to get that far.
    [[nodiscard]] std::uint64_t position() const { return m_unpackedBytes - m_unread.size(); }
    [[nodiscard]] std::uint64_t packedBytes() const { return m_packedBytes; }
    /// Checks the checksum, and that nothing is left over.
    void finish();

private:
    /// At most `count` bytes, and none if the library has yet to give any.
    std::span<const std::byte> takeUpTo(std::uint64_t count);
    void refill();

    Source m_source;
    std::shared_ptr<ZSTD_DCtx_s> m_context;
    std::string m_packed;
    std::size_t m_packedPosition = 0;
    std::vector<std::byte> m_unpacked;
    std::span<const std::byte> m_unread;
    std::uint64_t m_packedBytes = 0;
    std::uint64_t m_unpackedBytes = 0;
    bool m_ended = false;
};

} // namespace lanescope
