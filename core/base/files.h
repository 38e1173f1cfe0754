#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace lanescope {

// All of these throw InputError, naming the file and the cause.

using ByteSink = std::function<void(std::string_view)>;

/// A file or a pipe, read from its start to its end. A pipe that nothing writes to is refused.
class FileReader {
public:
    /// A file of more than `maxBytes` is refused at once, and a pipe as soon as it has given that many.
    FileReader(std::filesystem::path path, std::uint64_t maxBytes);
    ~FileReader();
    FileReader(const FileReader&) = delete;
    FileReader& operator=(const FileReader&) = delete;

    /// Zero for a pipe.
    [[nodiscard]] std::uint64_t size() const { return m_size; }
    /// Gives how many bytes it read, which is fewer than asked for only at the end.
    std::size_t read(std::span<std::byte> destination);
    std::string read(std::size_t count);
    /// Hands over what is left, piece by piece.
    void readPieces(const ByteSink& take);
    void appendRest(std::string& bytes);

private:
    void refuseOver(std::uint64_t bytes) const;

    std::filesystem::path m_path;
    std::uint64_t m_maxBytes;
    std::uint64_t m_size = 0;
    std::uint64_t m_position = 0;
    bool m_isPipe = false;
    int m_descriptor = -1;
};

std::string readFile(const std::filesystem::path& path, std::uint64_t maxBytes);

/// Replaces a file as a whole or not at all, keeping its permissions and any symbolic link to it.
void writeFile(const std::filesystem::path& path, std::string_view bytes);
/// The same, for bytes that `produce` hands over piece by piece. If it throws, the file stays as it was.
void writeFile(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce);

/// In lower case, with its dot: ".csv".
std::string extensionOf(const std::filesystem::path& path);

/// "512 bytes", "1.5 MiB".
std::string formatBytes(std::uint64_t bytes);

} // namespace lanescope
