#include "core/recording/file/compression.h"

#include <zstd.h>

#include <algorithm>

namespace lanescope {

Compressor::Compressor(ByteSink sink)
    : m_sink(std::move(sink)), m_context(ZSTD_createCCtx(), ZSTD_freeCCtx), m_packed(ZSTD_CStreamOutSize(), '\0') {
    ZSTD_CCtx_setParameter(m_context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(m_context.get(), ZSTD_c_checksumFlag, 1);
}

void Compressor::write(std::span<const std::byte> bytes) {
    if (m_pending.size() + bytes.size() <= ZSTD_BLOCKSIZE_MAX) {
        m_pending.insert(m_pending.end(), bytes.begin(), bytes.end());
        return;
    }
    compress(m_pending, false);
    m_pending.clear();
    compress(bytes, false);
}

void Compressor::finish() {
    compress(m_pending, true);
}

void Compressor::compress(std::span<const std::byte> bytes, bool isLast) {
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    for (bool done = false; !done;) {
        ZSTD_outBuffer output{m_packed.data(), m_packed.size(), 0};
        const auto left = ZSTD_compressStream2(m_context.get(), &output, &input, isLast ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left) != 0) {
            throw FileFault(std::string("cannot be compressed: ") + ZSTD_getErrorName(left));
        }
        m_sink({m_packed.data(), output.pos});
        done = isLast ? left == 0 : input.pos == input.size;
    }
}

Decompressor::Decompressor(Source source)
    : m_source(std::move(source)), m_context(ZSTD_createDCtx(), ZSTD_freeDCtx), m_unpacked(ZSTD_DStreamOutSize()) {}

Decompressor::Decompressor(FileReader& file) : Decompressor([&file] { return file.read(ZSTD_DStreamInSize()); }) {}

void Decompressor::read(std::span<std::byte> bytes) {
    while (!bytes.empty()) {
        const auto part = takeUpTo(bytes.size());
        std::ranges::copy(part, bytes.begin());
        bytes = bytes.subspan(part.size());
    }
}

void Decompressor::skip(std::uint64_t count) {
    while (count > 0) {
        count -= takeUpTo(count).size();
    }
}

std::span<const std::byte> Decompressor::takeUpTo(std::uint64_t count) {
    if (m_unread.empty()) {
        refill();
    }
    const auto part = m_unread.first(std::min<std::size_t>(count, m_unread.size()));
    m_unread = m_unread.subspan(part.size());
    return part;
}

void Decompressor::finish() {
    while (m_unread.empty() && !m_ended) {
        refill();
    }
    if (!m_unread.empty() || m_packedPosition < m_packed.size() || !m_source().empty()) {
        throw FileFault("is damaged: it goes on past its end");
    }
}

void Decompressor::refill() {
    if (m_ended) {
        throw FileFault("is damaged: its contents end too soon");
    }
    if (m_packedPosition == m_packed.size()) {
        m_packed = m_source();
        m_packedPosition = 0;
    }
    ZSTD_inBuffer input{m_packed.data(), m_packed.size(), m_packedPosition};
    ZSTD_outBuffer output{m_unpacked.data(), m_unpacked.size(), 0};
    const auto left = ZSTD_decompressStream(m_context.get(), &output, &input);
    if (ZSTD_isError(left) != 0) {
        throw FileFault("is damaged: its contents do not unpack to what was saved");
    }
    m_ended = left == 0;
    if (m_packed.empty() && output.pos == 0 && !m_ended) {
        throw FileFault(cutShort);
    }
    m_packedBytes += input.pos - m_packedPosition;
    m_unpackedBytes += output.pos;
    m_packedPosition = input.pos;
    m_unread = std::span(m_unpacked).first(output.pos);
}

} // namespace lanescope
