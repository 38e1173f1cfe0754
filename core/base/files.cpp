#include "core/base/files.h"

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/base/files_read.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <random>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failTo(std::string_view action, const fs::path& path, int error = errno) {
    throw InputError(fmt::format("Cannot {} {}: {}.", action, path.string(), std::generic_category().message(error)));
}

/// Opening a named pipe the usual way waits for a writer for ever.
int openForReading(const fs::path& path) {
    constexpr int writerPatienceMilliseconds = 3000;
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        failTo("read", path);
    }
    pollfd readable{descriptor, POLLIN, 0};
    while (::poll(&readable, 1, writerPatienceMilliseconds) < 0 && errno == EINTR) {
    }
    // From here on a read waits for a slow writer, and ends at once if there is none.
    ::fcntl(descriptor, F_SETFL, 0);
    return descriptor;
}

/// Where the symbolic links lead, even if nothing is there yet.
fs::path targetOfLinks(const fs::path& path) {
    constexpr int mostLinks = 40;
    auto target = path;
    std::error_code absent;
    for (int links = 0; fs::is_symlink(target, absent); ++links) {
        if (links == mostLinks) {
            failTo("write", path, ELOOP);
        }
        target = target.parent_path() / fs::read_symlink(target, absent);
    }
    return target;
}

/// Writes beside the target and takes its place only once every byte is on the disk.
class Replacement {
public:
    explicit Replacement(fs::path path) : m_path(std::move(path)) {
        std::error_code error;
        const auto status = fs::status(m_path, error);
        if (fs::exists(status) && !fs::is_regular_file(status)) {
            // A pipe or a device holds nothing to protect, and must not be renamed over.
            check(open(m_path, 0));
            return;
        }
        if (fs::exists(status)) {
            // Renaming would get around a file's own write protection.
            check(::access(m_path.c_str(), W_OK));
            m_permissions = static_cast<mode_t>(status.permissions());
        }
        m_target = targetOfLinks(m_path);
        // A file with no name is gone if the process is killed, but not every file system has them.
        if (open(m_target.parent_path() / ".", O_TMPFILE) < 0) {
            nameTemporary([this](const fs::path& name) { return open(name, O_CREAT | O_EXCL); });
        }
    }

    ~Replacement() {
        ::close(m_descriptor);
        if (!m_temporary.empty()) {
            ::unlink(m_temporary.c_str());
        }
    }

    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;

    void write(std::string_view bytes) const {
        while (!bytes.empty()) {
            const auto written = ::write(m_descriptor, bytes.data(), bytes.size());
            if (written >= 0) {
                bytes.remove_prefix(written);
            } else if (errno != EINTR) {
                failTo("write", m_path);
            }
        }
    }

    void commit() {
        if (m_target.empty()) {
            return;
        }
        if (m_permissions) {
            // Gives back what the umask took. A file system without permissions refuses, which does no harm.
            ::fchmod(m_descriptor, *m_permissions);
        }
        check(::fsync(m_descriptor));
        if (m_temporary.empty()) {
            nameTemporary([nameless = fmt::format("/proc/self/fd/{}", m_descriptor)](const fs::path& name) {
                return ::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW);
            });
        }
        check(::rename(m_temporary.c_str(), m_target.c_str()));
        m_temporary.clear();
    }

private:
    int open(const fs::path& path, int flags) {
        return m_descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, m_permissions.value_or(0666));
    }

    void nameTemporary(const std::function<int(const fs::path&)>& create) {
        const auto name = m_target.parent_path() / fmt::format(".lanescope-{:08x}.part", std::random_device()());
        check(create(name));
        m_temporary = name;
    }

    void check(int result) const {
        if (result < 0) {
            failTo("write", m_path);
        }
    }

    fs::path m_path;
    fs::path m_target;
    fs::path m_temporary;
    std::optional<mode_t> m_permissions;
    int m_descriptor = -1;
};

} // namespace

FileReader::FileReader(fs::path path, std::uint64_t maxBytes) : m_path(std::move(path)), m_maxBytes(maxBytes) {
    struct stat status {};
    if (::stat(m_path.c_str(), &status) != 0) {
        failTo("read", m_path);
    }
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) {
        throw InputError(fmt::format("Cannot read {}: it is a {}, not a file.", m_path.string(),
                                     S_ISDIR(status.st_mode) ? "folder" : "device"));
    }
    m_isPipe = S_ISFIFO(status.st_mode);
    m_size = m_isPipe ? 0 : status.st_size;
    refuseOver(m_size);
    FilesRead::note(m_path);
    m_descriptor = openForReading(m_path);
}

FileReader::~FileReader() {
    ::close(m_descriptor);
}

void FileReader::refuseOver(std::uint64_t bytes) const {
    if (bytes > m_maxBytes) {
        throw InputError(fmt::format("{} is larger than the limit of {}.", m_path.string(), formatBytes(m_maxBytes)));
    }
}

std::size_t FileReader::read(std::span<std::byte> destination) {
    std::size_t total = 0;
    while (total < destination.size()) {
        const auto count = ::read(m_descriptor, destination.data() + total, destination.size() - total);
        if (count == 0) {
            break;
        }
        if (count > 0) {
            total += count;
        } else if (errno != EINTR) {
            failTo("read", m_path);
        }
    }
    m_position += total;
    refuseOver(m_position);
    if (m_isPipe && m_position == 0 && !destination.empty()) {
        throw InputError(fmt::format("Cannot read {}: it is a pipe, and nothing was written to it.", m_path.string()));
    }
    return total;
}

std::string FileReader::read(std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(read(std::as_writable_bytes(std::span(bytes))));
    return bytes;
}

void FileReader::readPieces(const ByteSink& take) {
    std::string piece(std::size_t{1} << 16, '\0');
    while (const auto count = read(std::as_writable_bytes(std::span(piece)))) {
        take(std::string_view(piece).substr(0, count));
    }
}

void FileReader::appendRest(std::string& bytes) {
    bytes.reserve(m_size);
    readPieces([&](std::string_view piece) { bytes += piece; });
}

std::string readFile(const fs::path& path, std::uint64_t maxBytes) {
    std::string bytes;
    FileReader(path, maxBytes).appendRest(bytes);
    return bytes;
}

void writeFile(const fs::path& path, const std::function<void(const ByteSink&)>& produce) {
    Replacement replacement(path);
    produce([&](std::string_view bytes) { replacement.write(bytes); });
    replacement.commit();
}

void writeFile(const fs::path& path, std::string_view bytes) {
    writeFile(path, [&](const ByteSink& write) { write(bytes); });
}

std::string extensionOf(const fs::path& path) {
    return inLowerCase(path.extension().string());
}

std::string formatBytes(std::uint64_t bytes) {
    constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    auto amount = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; amount >= 1024; ++unit) {
        amount /= 1024;
    }
    return fmt::format("{:.4g} {}", amount, units.at(unit));
}

} // namespace lanescope
