#pragma once

#include "core/recording/access.h"
#include "core/recording/group_log.h"

namespace lanescope {

/// One event, still in the log. log_format.h says which accessors apply to which kind of site.
struct RawEvent {
    const std::uint32_t* words = nullptr;

    [[nodiscard]] logformat::Header header() const { return {words[0]}; }
    [[nodiscard]] SiteId site() const { return header().site(); }
    [[nodiscard]] logformat::Fault fault() const { return static_cast<logformat::Fault>(header().flags()); }
    /// The two words after the header as one number.
    [[nodiscard]] std::int64_t wide() const {
        return static_cast<std::int64_t>(words[1] | (std::uint64_t{words[2]} << 32));
    }
    [[nodiscard]] std::int64_t offset() const { return fault() == logformat::Fault::None ? words[1] : wide(); }
    /// The values that follow an access's offset.
    [[nodiscard]] const std::uint32_t* accessValues() const {
        return words + (fault() == logformat::Fault::None ? 2 : 3);
    }
};

constexpr std::uint32_t wordsFor(std::uint32_t bytes) {
    return (bytes + 3) / 4;
}

/// How long each site's events are at one level of logging.
class LogLayout {
public:
    struct Entry {
        /// With the header, for an event that is not faulty.
        std::uint32_t words = 1;
        std::uint32_t bytes = 0;
        SiteKind kind = SiteKind::Load;
    };

    LogLayout(const ProgramMap& program, logformat::Level level);

    [[nodiscard]] std::span<const Entry> entries() const { return m_entries; }

private:
    std::vector<Entry> m_entries;
};

[[noreturn]] void throwDamagedLog();

/// Walks one work-item's log. A faulty driver may leave anything there, so it never reads outside the words.
class EventReader {
public:
    EventReader() = default;
    EventReader(const LogLayout& layout, std::span<const std::uint32_t> words, std::size_t start)
        : m_entries(layout.entries().data()), m_sites(static_cast<std::uint32_t>(layout.entries().size())),
          m_begin(words.data()), m_end(words.data() + words.size()), m_next(words.data() + start) {
        if (start >= words.size()) {
            throwDamagedLog();
        }
    }

    /// Moves to the next event, or gives false at the end of the log.
    [[gnu::always_inline]] bool next() {
        while (logformat::Header{*m_next}.site().value >= m_sites) [[unlikely]] {
            if (logformat::Header{*m_next}.site().value == logformat::endSite) {
                return false;
            }
            followLink();
        }
        m_event = {m_next};
        m_entry = m_entries + m_event.site().value;
        std::size_t words = m_entry->words;
        if (m_event.header().flags() != 0 && isAccess(m_entry->kind)) [[unlikely]] {
            ++words;
        }
        if (words >= static_cast<std::size_t>(m_end - m_next)) [[unlikely]] {
            throwDamagedLog();
        }
        m_next += words;
        return true;
    }

    [[nodiscard]] RawEvent event() const { return m_event; }
    [[nodiscard]] const LogLayout::Entry& entry() const { return *m_entry; }
    /// Just past the current event. Once the log has ended, at its end marker.
    [[nodiscard]] const std::uint32_t* position() const { return m_next; }

private:
    /// Chunks are handed out in order, so links lead forwards and cannot form a loop.
    [[gnu::always_inline]] void followLink() {
        if (logformat::Header{*m_next}.site().value != logformat::linkSite || m_end - m_next < 2 ||
            m_next[1] <= m_next - m_begin || m_next[1] >= m_end - m_begin) {
            throwDamagedLog();
        }
        m_next = m_begin + m_next[1];
    }

    const LogLayout::Entry* m_entries = nullptr;
    std::uint32_t m_sites = 0;
    const std::uint32_t* m_begin = nullptr;
    const std::uint32_t* m_end = nullptr;
    const std::uint32_t* m_next = nullptr;
    RawEvent m_event;
    const LogLayout::Entry* m_entry = nullptr;
};

} // namespace lanescope
