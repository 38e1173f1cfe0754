#pragma once

#include "core/recording/file/compression.h"

namespace lanescope {

/// The most memory that a recording's buffers may take, and all the rest of it.
inline constexpr std::uint64_t maxRecordedArrayBytes = std::uint64_t{8} << 30;
inline constexpr std::uint64_t maxRecordedTableBytes = std::uint64_t{2} << 30;

/// Counts memory before it is taken. Saving counts the same way, so whatever is saved can be opened.
class MemoryBudget {
public:
    MemoryBudget(std::uint64_t limit, std::string_view what) : m_limit(limit), m_what(what) {}

    void charge(std::uint64_t count, std::uint64_t bytesEach) {
        if (count > (m_limit - m_used) / bytesEach) {
            throw FileFault("is over the limit of " + formatBytes(m_limit) + " of " + m_what);
        }
        m_used += count * bytesEach;
    }

private:
    std::uint64_t m_limit;
    std::string m_what;
    std::uint64_t m_used = 0;
};

} // namespace lanescope
