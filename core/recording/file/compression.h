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
    explicit Decompressor(FileReader& file);

    void read(std::span<std::byte> bytes);
    /// Checks the checksum, and that nothing is left over.
    void finish();

private:
    void refill();

    FileReader& m_file;
    std::shared_ptr<ZSTD_DCtx_s> m_context;
    std::string m_packed;
    std::size_t m_packedPosition = 0;
    std::vector<std::byte> m_unpacked;
    std::span<const std::byte> m_unread;
    bool m_ended = false;
};

} // namespace lanescope
