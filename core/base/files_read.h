#pragma once

#include <filesystem>
#include <set>

namespace lanescope {

/// While one lives, it remembers each file that any thread reads, so that no output takes the place of one.
/// Files are noted where they are opened, so a new kind of input cannot be forgotten.
class FilesRead {
public:
    FilesRead();
    ~FilesRead();
    FilesRead(const FilesRead&) = delete;
    FilesRead& operator=(const FilesRead&) = delete;

    /// For a file that is read by other means than a FileReader, or is yet to be.
    static void note(const std::filesystem::path& file);

    /// Throws InputError if `output` is a remembered file, by whatever name or link.
    static void protectFrom(const std::filesystem::path& output);

private:
    std::set<std::filesystem::path> m_files;
};

} // namespace lanescope
