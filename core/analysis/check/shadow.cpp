#include "core/analysis/check/shadow.h"

namespace lanescope {
namespace {

void copySharers(const Sharers& from, std::size_t cell, Sharers& to, std::size_t half) {
    if (from.first) {
        to.first.make(half) = from.first[cell];
    }
    if (from.second) {
        to.second.make(half) = from.second[cell];
    }
    // One read of an unset cell must not become two.
    if (from.first && half % 2 == 1) {
        to.first[half].who &= static_cast<std::uint16_t>(~Stamp::sawUnset);
    }
}

} // namespace

void Shadow::split() {
    --m_shift;
    const std::uint32_t halfBits = 8U << m_shift;
    const std::vector<ShadowPage> whole = std::exchange(m_pages, std::vector<ShadowPage>(2 * m_pages.size()));
    for (std::size_t page = 0; page < m_pages.size(); ++page) {
        const ShadowPage& from = whole[page / 2];
        ShadowPage& to = m_pages[page];
        to.sawUnset = from.sawUnset;
        if (!from.writes && !from.reads.first && !from.atomics.first && !from.atomicReads.first) {
            continue;
        }
        for (std::size_t half = page * cellsPerPage; half < (page + 1) * cellsPerPage; ++half) {
            for (const auto sharers : {&ShadowPage::reads, &ShadowPage::atomics, &ShadowPage::atomicReads,
                                       &ShadowPage::narrowAtomics, &ShadowPage::narrowAtomicReads}) {
                copySharers(from.*sharers, half / 2, to.*sharers, half);
            }
            if (from.writes) {
                const LastWrite& write = from.writes[half / 2];
                to.writes.make(half) = {write.stamp, (write.value >> (half % 2 * halfBits)) % (1U << halfBits)};
            }
        }
    }
}

} // namespace lanescope
