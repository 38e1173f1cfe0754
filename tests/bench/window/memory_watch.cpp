#include "tests/bench/window/memory_watch.h"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <vector>

namespace lanescope {
namespace {

/// A process may end at any moment, and then has no entries.
std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    return entries;
}

struct Usage {
    std::uint64_t own = 0;
    std::map<ino_t, std::uint64_t> sharedFiles;
    /// Shared memory that is mapped, whose file may have been closed.
    std::uint64_t largestMapping = 0;

    void add(const std::string& id) {
        const std::filesystem::path process = "/proc/" + id;
        std::ifstream status(process / "status");
        for (std::string line; std::getline(status, line);) {
            const auto bytes = [&line] { return 1024 * std::stoull(line.substr(line.find(':') + 1)); };
            if (line.starts_with("RssAnon:") || line.starts_with("RssFile:")) {
                own += bytes();
            } else if (line.starts_with("RssShmem:")) {
                largestMapping = std::max<std::uint64_t>(largestMapping, bytes());
            }
        }
        for (const std::filesystem::path& descriptor : entriesOf(process / "fd")) {
            std::error_code gone;
            struct stat file {};
            if (read_symlink(descriptor, gone).native().starts_with("/memfd:") &&
                stat(descriptor.c_str(), &file) == 0) {
                sharedFiles[file.st_ino] = 512 * file.st_blocks;
            }
        }
        for (const std::filesystem::path& thread : entriesOf(process / "task")) {
            std::ifstream children(thread / "children");
            for (std::string child; children >> child;) {
                add(child);
            }
        }
    }

    [[nodiscard]] std::uint64_t total() const {
        std::uint64_t shared = 0;
        for (const auto& file : sharedFiles) {
            shared += file.second;
        }
        return own + std::max(shared, largestMapping);
    }
};

} // namespace

MemoryWatch::MemoryWatch()
    : m_thread([this](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
              Usage usage;
              usage.add(std::to_string(getpid()));
              m_peak = std::max(m_peak.load(), usage.total());
              std::this_thread::sleep_for(std::chrono::milliseconds(25));
          }
      }) {}

} // namespace lanescope
