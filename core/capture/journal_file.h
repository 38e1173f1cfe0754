#pragma once

#include "core/capture/journal.h"

#include <filesystem>

namespace lanescope::capture {

/// What one process did, without the calls that the driver refused.
struct Journal {
    std::map<journal::Id, journal::Program> programs;
    std::map<journal::Id, journal::Buffer> buffers;
    /// Writes, copies, reads and launches, in order.
    std::vector<journal::Entry> commands;
    /// What reads found, by their numbers.
    std::map<journal::Id, journal::Write> readBacks;
    std::vector<std::string> remarks;
    journal::Tally tally;
    std::filesystem::path dataFile;

    [[nodiscard]] std::vector<const journal::Launch*> launches() const;
    [[nodiscard]] std::string dataOf(const journal::Write& write) const;
};

/// A private temporary folder for the layer to write in. It goes when this does.
class JournalFolder {
public:
    explicit JournalFolder(const journal::Instructions& instructions);
    ~JournalFolder();
    JournalFolder(const JournalFolder&) = delete;
    JournalFolder& operator=(const JournalFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// One for each process that used OpenCL, the earliest first. Throws InputError if one could not be written.
    [[nodiscard]] std::vector<Journal> read() const;

private:
    JournalFolder();

    std::filesystem::path m_path;
};

} // namespace lanescope::capture
