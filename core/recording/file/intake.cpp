#include "core/recording/file/intake.h"

#include <algorithm>
#include <utility>

namespace lanescope {
namespace {

// Steps and events hold counters, so a trace takes about ten times its packed size. Copies of large structs pack best:
// they reach 350, besides their values, of which a pass has at most 32 MiB.
constexpr std::uint64_t bytesOfAnyPart = std::uint64_t{64} << 20;
constexpr std::uint64_t mostBytesPerPackedByte = 1000;

} // namespace

void requireMeaningful(bool condition) {
    if (!condition) {
        throw FileFault("is damaged: it holds a value that means nothing");
    }
}

void Intake::beginPart() {
    m_partStart = m_stream.packedBytes();
    m_partBytes = 0;
}

void Intake::requireLikely(std::uint64_t unpackedBytes) const {
    if (unpackedBytes > bytesOfAnyPart + mostBytesPerPackedByte * (m_stream.packedBytes() - m_partStart)) {
        throw FileFault("is damaged: it unpacks to far more than a recording of its size can");
    }
}

void Intake::charge(std::uint64_t count, std::uint64_t bytesEach) {
    m_tables.charge(count, bytesEach);
    m_partBytes += count * bytesEach;
    requireLikely(m_partBytes);
}

std::string Intake::takeBytes() {
    constexpr std::uint64_t bytesAtOnce = 1U << 16U;
    const auto length = takeNumber<std::uint64_t>();
    MemoryBudget(maxRecordedTableBytes, "traces").charge(length, 1);
    // Grown bit by bit, so that a false length costs no memory.
    std::string bytes;
    while (bytes.size() < length) {
        const std::size_t more = std::min(length - bytes.size(), bytesAtOnce);
        requireLikely(bytes.size() + more);
        bytes.resize(bytes.size() + more);
        m_stream.read(std::as_writable_bytes(std::span(bytes).last(more)));
    }
    return bytes;
}

void Intake::addArray(ScalarType type, std::uint64_t length) {
    m_arrays.charge(1, sizeof(Array));
    m_arrays.charge(length, sizeOf(type));
    m_known.push_back(Array::build(type, length, [&](std::span<std::byte> bytes) { m_awaited.push_back(bytes); }));
}

const Array& Intake::array(std::uint64_t number) const {
    requireMeaningful(number < m_known.size());
    return m_known[number];
}

void Intake::takeContents() {
    for (const std::span<std::byte> bytes : std::exchange(m_awaited, {})) {
        if (bytes.size() <= m_promptArrayBytes) {
            m_promptArrayBytes -= bytes.size();
            m_stream.read(bytes);
        } else {
            m_deferred.push_back({m_stream.position(), bytes});
            m_stream.skip(bytes.size());
        }
    }
}

void Intake::fillDeferredArrays(FileReader& sameFile) {
    if (m_deferred.empty()) {
        return;
    }
    Decompressor again(sameFile);
    for (const DeferredArray& array : m_deferred) {
        again.skip(array.position - again.position());
        again.read(array.bytes);
    }
    again.skip(m_stream.position() - again.position());
    again.finish();
}

} // namespace lanescope
