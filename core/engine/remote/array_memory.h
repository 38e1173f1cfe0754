#pragma once

#include "core/data/array.h"

#include <list>
#include <optional>

namespace lanescope::remote {

/// The arrays that have lately gone one way over a link. Both ends make the same calls, so they forget the same ones.
class ArrayMemory {
public:
    explicit ArrayMemory(std::size_t mostBytes) : m_mostBytes(mostBytes) {}

    /// The number under which an equal array is remembered.
    [[nodiscard]] std::optional<std::uint64_t> find(const Array& array) const;
    void add(const Array& array);
    /// Keeps it from being forgotten soon. Throws FileFault if there is none.
    Array recall(std::uint64_t number);

private:
    struct Entry {
        std::uint64_t number = 0;
        Array array;
    };

    std::size_t m_mostBytes;
    std::size_t m_bytes = 0;
    std::uint64_t m_added = 0;
    /// The most recently used first.
    std::list<Entry> m_entries;
};

} // namespace lanescope::remote
