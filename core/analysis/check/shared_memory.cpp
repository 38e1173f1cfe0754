#include "core/analysis/check/shared_memory.h"

#include "core/recording/access.h"

#include <algorithm>
#include <cstring>

namespace lanescope {
namespace {

bool isMarkedUnset(const Sharers& sharers, std::size_t cell) {
    return sharers.first && (sharers.first[cell].who & Stamp::sawUnset) != 0;
}

} // namespace

SharedMemory::SharedMemory(const ProgramMap& program, const Clock& clock, Suspicions& suspicions,
                           Description description)
    : m_program(program), m_clock(clock), m_suspicions(suspicions), m_object(description.object),
      m_space(description.space), m_bytes(description.bytes), m_constant(description.constant),
      m_written(std::move(description.written)), m_contents(std::move(description.contents)),
      m_deferring(m_space == FencedGlobal) {
    if (m_deferring) {
        m_deferred = ReadRuns(program.sites.size());
    } else {
        m_shadow = Shadow(m_bytes);
    }
}

void SharedMemory::atomic(const Access& access, bool writes) {
    const bool replaces = overwrites(m_program.sites[access.stamp.siteId()].atomic);
    beginWrite();
    m_wasRead = true;
    for (auto [cell, end] = cellsOf(access); cell < end; ++cell) {
        ShadowPage& page = m_shadow.pageOf(cell);
        if (replaces && page.sawUnset) {
            settleUnsetReads(page, cell, access);
        }
        atomicOnCell(page, cell, access, writes);
    }
    if (replaces) {
        m_written.set(access.offset, access.bytes);
    } else if (!m_written.all(access.offset, access.bytes)) {
        markUnset(writes ? &ShadowPage::atomics : &ShadowPage::atomicReads, access);
    }
}

void SharedMemory::atomicOnCell(ShadowPage& page, std::size_t cell, const Access& access, bool writes) {
    const bool isNarrow = m_program.sites[access.stamp.siteId()].memoryScope <
                          (m_space == FencedLocal ? MemoryScope::WorkGroup : MemoryScope::Device);
    if (page.writes) {
        test(page.writes[cell].stamp, access, cell);
    }
    test(isNarrow ? page.atomics : page.narrowAtomics, access, cell);
    if (writes) {
        test(page.reads, access, cell);
        test(isNarrow ? page.atomicReads : page.narrowAtomicReads, access, cell);
    }
    join(writes ? page.atomics : page.atomicReads, cell, access.stamp);
    if (isNarrow) {
        join(writes ? page.narrowAtomics : page.narrowAtomicReads, cell, access.stamp);
    }
    for (const Sharers* sharers : {&page.atomics, &page.atomicReads}) {
        m_sharedByGroups |= m_space == FencedGlobal && sharers->first && sharers->first[cell].time != 0 &&
                            sharers->first[cell].time < m_clock.groupStart();
    }
}

std::optional<std::uint64_t> SharedMemory::plainValueAt(const Access& access) {
    const std::uint32_t cellBytes = 1U << m_shadow.shift();
    std::uint64_t value = 0;
    for (auto [cell, end] = cellsOf(access); end-- > cell;) {
        const ShadowPage& page = m_shadow.pageOf(end);
        std::uint32_t part = 0;
        if (page.writes && page.writes[end].stamp.time != 0) {
            part = page.writes[end].value;
        } else if (!m_contents) {
            return std::nullopt;
        } else if (!m_contents->empty()) {
            std::memcpy(&part, &m_contents->bytes()[end * cellBytes], cellBytes);
        }
        value = (value << (8 * cellBytes)) | part;
    }
    return value;
}

void SharedMemory::land(const Access& access) {
    if (m_deferring) {
        return;
    }
    const auto landStamp = [&](Stamp& stamp) {
        if (stamp.time == Stamp::inFlight && stamp.site == access.stamp.site) {
            stamp.time = m_clock.groupStart();
        }
    };
    for (auto [cell, end] = cellsOf(access); cell < end; ++cell) {
        ShadowPage& page = m_shadow.pageOf(cell);
        if (page.writes) {
            landStamp(page.writes[cell].stamp);
        }
        if (page.reads.first) {
            landStamp(page.reads.first[cell]);
        }
        if (page.reads.second) {
            landStamp(page.reads.second[cell]);
        }
    }
}

void SharedMemory::flushUnsetReads() {
    if (!std::exchange(m_sawUnset, false)) {
        return;
    }
    std::size_t first = 0;
    for (ShadowPage& page : m_shadow.pages()) {
        for (std::size_t cell = first; page.sawUnset && cell < first + cellsPerPage; ++cell) {
            if (isMarkedUnset(page.atomics, cell)) {
                m_written.set(cell << m_shadow.shift(), m_program.sites[page.atomics.first[cell].siteId()].type.bytes);
            }
            for (Sharers* sharers : {&page.reads, &page.atomics, &page.atomicReads}) {
                if (isMarkedUnset(*sharers, cell)) {
                    reportUnset(sharers->first[cell], cell);
                }
            }
        }
        page.sawUnset = false;
        first += cellsPerPage;
    }
}

void SharedMemory::stopDeferring() {
    m_deferring = false;
    m_shadow = Shadow(m_bytes);
    std::exchange(m_deferred, {}).forEach([&](Stamp stamp, std::uint32_t offset) {
        const Access read{stamp, m_object, offset, m_program.sites[stamp.siteId()].type.bytes};
        for (auto [cell, end] = cellsOf(read); cell < end; ++cell) {
            join(m_shadow.pageOf(cell).reads, cell, stamp);
        }
    });
}

void SharedMemory::loadSlowly(const Access& access) {
    if (m_deferring) {
        stopDeferring();
    }
    for (auto [cell, end] = cellsOf(access); cell < end; ++cell) {
        readCell(m_shadow.pageOf(cell), cell, access);
    }
}

void SharedMemory::markUnset(Sharers ShadowPage::*sharers, const Access& access) {
    const auto unset = m_written.firstUnset(access.offset, m_program.sites[access.stamp.siteId()].type);
    if (!unset) {
        return;
    }
    const std::size_t cell = *unset >> m_shadow.shift();
    ShadowPage& page = m_shadow.pageOf(cell);
    // Only the first read of a cell is reported, and what an atomic made of an unset value is no news.
    if (isMarkedUnset(page.*sharers, cell) || isMarkedUnset(page.atomics, cell) ||
        isMarkedUnset(page.atomicReads, cell)) {
        return;
    }
    Stamp& first = (page.*sharers).first[cell];
    first = access.stamp;
    first.who |= Stamp::sawUnset;
    page.sawUnset = m_sawUnset = true;
}

void SharedMemory::settleUnsetReads(ShadowPage& page, std::size_t cell, const Access& write) {
    const bool atomicWrite = m_program.sites[write.stamp.siteId()].kind == SiteKind::Atomic;
    for (Sharers* sharers : {&page.reads, &page.atomics, &page.atomicReads}) {
        if (!isMarkedUnset(*sharers, cell)) {
            continue;
        }
        Stamp& reader = sharers->first[cell];
        if (!m_clock.races(reader, write.stamp, m_space) || (atomicWrite && sharers != &page.reads)) {
            reportUnset(reader, cell);
        }
        reader.who &= static_cast<std::uint16_t>(~Stamp::sawUnset);
    }
}

void SharedMemory::reportUnset(Stamp& reader, std::size_t cell) {
    reader.who &= static_cast<std::uint16_t>(~Stamp::sawUnset);
    m_suspicions.unsetReads.push_back(
        {reader, m_object, static_cast<std::uint32_t>(cell << m_shadow.shift()), m_firstStore});
}

void SharedMemory::examine(Stamp earlier, const Access& access, std::size_t cell) {
    const Site& one = m_program.sites[earlier.siteId()];
    const Site& other = m_program.sites[access.stamp.siteId()];
    const bool areAtomicTogether =
        one.kind == SiteKind::Atomic && other.kind == SiteKind::Atomic &&
        std::min(one.memoryScope, other.memoryScope) >= m_clock.scopeAround(earlier, access.stamp);
    if (areAtomicTogether || m_firstConflict.value_or(cell) != cell || !m_clock.races(earlier, access.stamp, m_space)) {
        return;
    }
    // The two sharers of a cell often stand for one site.
    if (m_firstConflict && m_suspicions.conflicts.back().earlier.site == earlier.site &&
        m_suspicions.conflicts.back().earlier.time == earlier.time) {
        return;
    }

    Conflict& conflict = m_suspicions.conflicts.emplace_back();
    conflict.earlier = earlier;
    conflict.later = access.stamp;
    conflict.object = access.object;
    conflict.offset = static_cast<std::uint32_t>(cell << m_shadow.shift());
    conflict.space = m_space;
    conflict.isFirst = !std::exchange(m_firstConflict, cell);
    if (earlier.time < m_clock.groupStart()) {
        m_sharedByGroups = true;
        conflict.relation = Conflict::Relation::OtherGroup;
        conflict.barrier = m_clock.barrierAcrossGroups(earlier);
    } else if (m_clock.passedBarrierSince(earlier)) {
        conflict.barrier = m_clock.barrierBefore(m_clock.now());
        conflict.relation = Conflict::Relation::Unfenced;
    }
}

} // namespace lanescope
