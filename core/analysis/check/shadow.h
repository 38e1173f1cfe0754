#pragma once

#include "core/analysis/check/clock.h"

#include <memory>

namespace lanescope {

inline constexpr std::size_t cellsPerPage = 1024;

/// One entry for each cell of a page, allocated when the first is set.
template <class Entry>
class Plane {
public:
    explicit operator bool() const { return m_entries != nullptr; }
    Entry& operator[](std::size_t cell) const { return (*m_entries)[cell % cellsPerPage]; }

    Entry& make(std::size_t cell) {
        if (!m_entries) [[unlikely]] {
            allocate();
        }
        return (*this)[cell];
    }

private:
    [[gnu::noinline]] void allocate() { m_entries = std::make_unique<std::array<Entry, cellsPerPage>>(); }

    std::unique_ptr<std::array<Entry, cellsPerPage>> m_entries;
};

struct LastWrite {
    Stamp stamp;
    std::uint32_t value = 0;
};

/// Two of the accesses that do not race with each other. They are by different work-items, so a write that races
/// with any such access races with one of these.
struct Sharers {
    Plane<Stamp> first;
    Plane<Stamp> second;
};

struct ShadowPage {
    Plane<LastWrite> writes;
    Sharers reads;
    /// Atomics that write, and those that only read.
    Sharers atomics;
    Sharers atomicReads;
    /// Those of them again whose scope leaves out some who share the memory.
    Sharers narrowAtomics;
    Sharers narrowAtomicReads;
    /// Some first sharer may be marked Stamp::sawUnset.
    bool sawUnset = false;
};

/// The latest accesses to each cell of some memory. Cells start as words, and split when an access covers less.
class Shadow {
public:
    Shadow() = default;
    explicit Shadow(std::uint64_t bytes) : m_pages(bytes / (cellsPerPage << wordShift) + 1) {}

    /// Cells have `1 << shift()` bytes.
    [[nodiscard]] std::uint32_t shift() const { return m_shift; }
    [[nodiscard]] ShadowPage& pageOf(std::size_t cell) { return m_pages[cell / cellsPerPage]; }
    [[nodiscard]] std::vector<ShadowPage>& pages() { return m_pages; }

    /// Makes the cells small enough for an access to cover whole ones.
    void fit(std::uint32_t offset, std::uint32_t bytes) {
        while (((offset | bytes) & ((1U << m_shift) - 1)) != 0) [[unlikely]] {
            split();
        }
    }

private:
    static constexpr std::uint32_t wordShift = 2;

    void split();

    std::vector<ShadowPage> m_pages;
    std::uint32_t m_shift = wordShift;
};

} // namespace lanescope
