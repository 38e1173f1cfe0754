#include "core/recording/file/archive_reader.h"

namespace lanescope {
namespace {

// Steps and events hold counters, so a trace takes about ten times its packed size. Copies of large structs pack best:
// they reach 350, besides their values, of which a pass has at most 32 MiB.
constexpr std::uint64_t bytesOfAnyPart = std::uint64_t{64} << 20;
constexpr std::uint64_t mostBytesPerPackedByte = 1000;

} // namespace

void ArchiveReader::beginPart() {
    m_partStart = m_stream.packedBytes();
    m_partBytes = 0;
}

void ArchiveReader::chargePart(std::uint64_t bytes) {
    m_partBytes += bytes;
    if (m_partBytes > bytesOfAnyPart + mostBytesPerPackedByte * (m_stream.packedBytes() - m_partStart)) {
        throw FileFault("is damaged: it unpacks to far more than a recording of its size can");
    }
}

void ArchiveReader::get(Array& array) {
    const auto number = take<std::uint64_t>();
    require(number <= m_known.size());
    if (number == m_known.size()) {
        const auto type = take<ScalarType>();
        const auto length = take<std::uint64_t>();
        m_arrays.charge(1, sizeof(Array));
        m_arrays.charge(length, sizeOf(type));
        m_known.push_back(Array::build(type, length, [&](std::span<std::byte> bytes) {
            if (bytes.size() <= m_promptArrayBytes) {
                m_promptArrayBytes -= bytes.size();
                m_stream.read(bytes);
            } else {
                m_deferred.push_back({m_stream.position(), bytes});
                m_stream.skip(bytes.size());
            }
        }));
    }
    array = m_known[number];
}

void ArchiveReader::fillDeferredArrays(FileReader& sameFile) {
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
