#pragma once

#include "core/analysis/check/byte_bits.h"
#include "core/analysis/check/read_runs.h"
#include "core/analysis/check/shadow.h"
#include "core/analysis/check/suspicion.h"
#include "core/data/array.h"

namespace lanescope {

/// An access within bounds.
struct Access {
    Stamp stamp;
    /// By the name that the access used.
    ObjectId object;
    std::uint32_t offset = 0;
    std::uint32_t bytes = 0;
};

/// Watches one buffer or local array through a pass, for conflicting accesses and reads of what has no value.
/// What runs for every access is in this header, so that it is inlined into the loop over the log.
class SharedMemory {
public:
    struct Description {
        ObjectId object;
        FencedSpace space = FencedLocal;
        std::uint64_t bytes = 0;
        /// Every pointer to it is const.
        bool constant = false;
        ByteBits written;
        /// Of a buffer, as the pass begins. Empty for zeros.
        std::optional<Array> contents;
    };

    SharedMemory(const ProgramMap& program, const Clock& clock, Suspicions& suspicions, Description description);

    /// If some bytes are unset, `isUnsetRead` is asked whether that makes the load one.
    template <class Predicate>
    [[gnu::always_inline]] void load(const Access& access, Predicate isUnsetRead) {
        m_wasRead = true;
        if (!m_written.all(access.offset, access.bytes)) [[unlikely]] {
            loadSlowly(access);
            return isUnsetRead() ? markUnset(&ShadowPage::reads, access) : void();
        }
        if (m_deferring) {
            return defer(access);
        }
        for (auto [cell, end] = cellsOf(access); cell < end; ++cell) {
            readCell(m_shadow.pageOf(cell), cell, access);
        }
    }

    [[gnu::always_inline]] void store(const Access& access, const std::uint32_t* value) {
        if (!m_firstStore) [[unlikely]] {
            m_firstStore = access.stamp.siteId();
            beginWrite();
        }
        m_written.set(access.offset, access.bytes);
        for (auto [cell, end] = cellsOf(access); cell < end; ++cell) {
            ShadowPage& page = m_shadow.pageOf(cell);
            const std::size_t skipped = (cell << m_shadow.shift()) - access.offset;
            const std::uint32_t mask = ~0U >> (32 - (8U << m_shadow.shift()));
            writeCell(page, cell, access, (value[skipped / 4] >> (skipped % 4 * 8)) & mask);
        }
    }

    /// A compare-and-swap that fails only reads.
    void atomic(const Access& access, bool writes);
    /// An asynchronous copy's access is over, and comes before all that the group does from now on.
    void land(const Access& access);

    /// What the cells of an access hold apart from atomics: the last value stored, or else that from before the pass.
    [[nodiscard]] std::optional<std::uint64_t> plainValueAt(const Access& access);

    /// Reports the reads of unset cells that no racing write has explained.
    void flushUnsetReads();
    /// Local memory starts afresh in each group.
    void forgetValues() { m_written.clear(0, m_bytes); }

    [[nodiscard]] FencedSpace space() const { return m_space; }
    [[nodiscard]] ByteBits& written() { return m_written; }
    [[nodiscard]] bool isConstant() const { return m_constant; }
    [[nodiscard]] bool wasRead() const { return m_wasRead; }
    [[nodiscard]] bool wasWritten() const { return m_wasWritten; }
    [[nodiscard]] bool sharedByGroups() const { return m_sharedByGroups; }

private:
    /// Begins an access, and gives its first cell and the one after its last.
    [[gnu::always_inline]] std::pair<std::size_t, std::size_t> cellsOf(const Access& access) {
        m_shadow.fit(access.offset, access.bytes);
        m_firstConflict = std::nullopt;
        return {access.offset >> m_shadow.shift(), (std::size_t{access.offset} + access.bytes) >> m_shadow.shift()};
    }

    [[gnu::always_inline]] void test(Stamp earlier, const Access& access, std::size_t cell) {
        if (m_clock.mayRace(earlier, access.stamp.who, m_space)) [[unlikely]] {
            examine(earlier, access, cell);
        }
    }

    [[gnu::always_inline]] void test(const Sharers& sharers, const Access& access, std::size_t cell) {
        if (!sharers.first) {
            return;
        }
        test(sharers.first[cell], access, cell);
        if (sharers.second) {
            test(sharers.second[cell], access, cell);
        }
    }

    [[gnu::always_inline]] void join(Sharers& sharers, std::size_t cell, Stamp stamp) {
        Stamp& first = sharers.first.make(cell);
        if (!m_clock.mayRace(first, stamp.who, m_space) && (first.who & Stamp::sawUnset) == 0) {
            first = stamp;
            return;
        }
        Stamp& second = sharers.second.make(cell);
        if (second.time < m_clock.roundStart() || second.who == stamp.who) {
            second = stamp;
        }
    }

    [[gnu::always_inline]] void readCell(ShadowPage& page, std::size_t cell, const Access& access) {
        if (page.writes) {
            test(page.writes[cell].stamp, access, cell);
        }
        test(page.atomics, access, cell);
        join(page.reads, cell, access.stamp);
    }

    [[gnu::always_inline]] void writeCell(ShadowPage& page, std::size_t cell, const Access& access,
                                          std::uint32_t value) {
        if (page.sawUnset) [[unlikely]] {
            settleUnsetReads(page, cell, access);
        }
        test(page.reads, access, cell);
        test(page.atomics, access, cell);
        test(page.atomicReads, access, cell);
        LastWrite& last = page.writes.make(cell);
        if (m_clock.mayRace(last.stamp, access.stamp.who, m_space)) [[unlikely]] {
            // Stores of one value are harmless. The older stays, as it is the one that later accesses may race with.
            if (last.value == value && last.stamp.time != Stamp::inFlight && access.stamp.time != Stamp::inFlight) {
                return;
            }
            examine(last.stamp, access, cell);
        }
        last = {access.stamp, value};
    }

    [[gnu::always_inline]] void defer(const Access& access) {
        if (m_constant) {
            return;
        }
        if (m_deferred.isFull() || access.stamp.time == Stamp::inFlight) [[unlikely]] {
            return loadSlowly(access);
        }
        m_deferred.add(access.stamp, access.offset);
    }

    void beginWrite() {
        m_wasWritten = true;
        if (m_deferring) [[unlikely]] {
            stopDeferring();
        }
    }

    void stopDeferring();
    void atomicOnCell(ShadowPage& page, std::size_t cell, const Access& access, bool writes);
    /// A load that cannot be deferred, or that may have met unset bytes.
    void loadSlowly(const Access& access);
    void markUnset(Sharers ShadowPage::*sharers, const Access& access);
    void settleUnsetReads(ShadowPage& page, std::size_t cell, const Access& write);
    void reportUnset(Stamp& reader, std::size_t cell);
    void examine(Stamp earlier, const Access& access, std::size_t cell);

    const ProgramMap& m_program;
    const Clock& m_clock;
    Suspicions& m_suspicions;
    ObjectId m_object;
    FencedSpace m_space;
    std::uint64_t m_bytes;
    bool m_constant;
    ByteBits m_written;
    std::optional<Array> m_contents;
    Shadow m_shadow;
    ReadRuns m_deferred;
    bool m_deferring;
    /// The cell in which the current access first conflicted. Its other cells would only say the same again.
    std::optional<std::size_t> m_firstConflict;
    std::optional<SiteId> m_firstStore;
    bool m_sawUnset = false;
    bool m_wasRead = false;
    bool m_wasWritten = false;
    bool m_sharedByGroups = false;
};

} // namespace lanescope
