#include "core/capture/kept_reads.h"

#include "core/capture/stored_data.h"

#include <algorithm>

namespace lanescope::capture {

void KeptReads::noteLaunch() {
    ++m_launches;
    m_written.clear();
}

void KeptReads::noteWrite(journal::Id buffer) {
    m_written.insert(buffer);
    std::erase_if(m_reads, [&](const PlacedRead& read) {
        return read.launches == m_launches && read.followsWrite && read.found.target.buffer == buffer;
    });
}

void KeptReads::add(const journal::Write& found) {
    if (m_launches > 0) {
        m_reads.push_back({found, m_launches, m_written.contains(found.target.buffer)});
    }
}

std::vector<spec::Read> KeptReads::store(const Journal& journal, const std::map<journal::Id, NamedBuffer>& buffers,
                                         NewFiles& files) const {
    constexpr std::size_t mostReads = 32;
    constexpr std::uint64_t enoughBytes = std::uint64_t{64} << 20;
    std::size_t kept = 0;
    for (std::uint64_t bytes = 0; kept < std::min(m_reads.size(), mostReads) && bytes < enoughBytes; ++kept) {
        bytes += m_reads[m_reads.size() - 1 - kept].found.dataBytes;
    }
    std::vector<spec::Read> stored;
    for (const PlacedRead& read : std::span(m_reads).last(kept)) {
        const journal::Region& region = read.found.target;
        const NamedBuffer& buffer = buffers.at(region.buffer);
        // Only whole elements.
        const std::size_t width = sizeOf(buffer.type);
        const std::size_t first = (region.offset + width - 1) / width;
        const std::size_t end = (region.offset + region.bytes) / width;
        if (first >= end) {
            continue;
        }
        const std::string bytes =
            journal.dataOf(read.found).substr(first * width - region.offset, (end - first) * width);
        spec::Read& entry = stored.emplace_back();
        entry.buffer = buffer.name;
        entry.first = first == 0 ? "" : std::to_string(first);
        (read.followsWrite ? entry.before : entry.after) = std::to_string(read.launches + (read.followsWrite ? 1 : 0));
        entry.data = storeValues(arrayOfBytes(buffer.type, bytes), buffer.name + "-read", files);
    }
    return stored;
}

} // namespace lanescope::capture
