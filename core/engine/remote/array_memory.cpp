#include "core/engine/remote/array_memory.h"

#include "core/recording/file/validation.h"

#include <algorithm>

namespace lanescope::remote {
namespace {

/// Each large one keeps a file open.
constexpr std::size_t mostRememberedArrays = 512;

} // namespace

std::optional<std::uint64_t> ArrayMemory::find(const Array& array) const {
    const auto found = std::ranges::find(m_entries, array, &Entry::array);
    return found != m_entries.end() ? std::optional(found->number) : std::nullopt;
}

void ArrayMemory::add(const Array& array) {
    if (array.bytes().size() > m_mostBytes) {
        return;
    }
    m_entries.push_front({m_added++, array});
    m_bytes += array.bytes().size();
    while (m_bytes > m_mostBytes || m_entries.size() > mostRememberedArrays) {
        m_bytes -= m_entries.back().array.bytes().size();
        m_entries.pop_back();
    }
}

Array ArrayMemory::recall(std::uint64_t number) {
    const auto found = std::ranges::find(m_entries, number, &Entry::number);
    requireConsistent(found != m_entries.end(), "a buffer");
    m_entries.splice(m_entries.begin(), m_entries, found);
    return found->array;
}

} // namespace lanescope::remote
