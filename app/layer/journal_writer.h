#pragma once

#include "core/capture/journal.h"

#include <filesystem>
#include <optional>
#include <set>
#include <string_view>

namespace lanescope::layer {

/// Writes a process's journal. Nothing is buffered, so a crash loses nothing.
class JournalWriter {
public:
    /// Throws if the folder has no instructions or cannot be written.
    explicit JournalWriter(const std::filesystem::path& folder);

    [[nodiscard]] const journal::Instructions& instructions() const { return m_instructions; }
    [[nodiscard]] const LaunchSelection& selection() const { return m_instructions.selection; }
    [[nodiscard]] std::uint64_t entryCount() const { return m_entryCount; }
    /// Without what was read back.
    [[nodiscard]] std::uint64_t dataBytes() const { return m_dataEnd - journal::firstDataPosition - m_readBackBytes; }

    /// No later launch will be captured.
    [[nodiscard]] bool isClosed() const { return m_isClosed; }

    /// Whether the launch is asked for, and within the limit on their number.
    bool selects(const journal::Launch& launch);
    /// Whether a capture of this many bytes is within the limit. If not, it ends before the launch.
    bool admitsData(const journal::Launch& launch, std::uint64_t bytes);
    /// Gives the number for a read's ReadBack, or zero if there is no room for it.
    journal::Id admitRead(std::uint64_t bytes);

    void add(const journal::Entry& entry);
    /// Each text is journalled once.
    void remark(const std::string& text);
    /// Gives their position, or nothing if the disk is full or the program's pointer is bad.
    std::optional<std::uint64_t> store(std::string_view bytes);
    void addReadBack(journal::ReadBack readBack, std::string_view bytes);
    /// Gives the launch's number.
    std::uint64_t countLaunch(const std::string& kernel);
    void raise(bool journal::Tally::*flag);

private:
    void closeBefore(const journal::Launch& launch, const std::string& reason);
    void noteWriteError();
    void writeTally() const;

    journal::Instructions m_instructions;
    int m_entries = -1;
    int m_data = -1;
    std::uint64_t m_entryCount = 0;
    std::uint64_t m_entriesEnd = 0;
    std::uint64_t m_dataEnd = journal::firstDataPosition;
    std::uint64_t m_readBackBytes = 0;
    std::uint64_t m_admittedReadBytes = 0;
    journal::Id m_admittedReads = 0;
    std::size_t m_capturedLaunches = 0;
    bool m_isClosed = false;
    journal::Tally m_tally;
    std::set<std::string> m_remarks;
};

} // namespace lanescope::layer
