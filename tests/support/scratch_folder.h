#pragma once

#include "core/base/files.h"

#include <cstdlib>
#include <system_error>

namespace lanescope {

/// A temporary folder that goes when this does. Its name has a space and an accent, as users' folders do.
class ScratchFolder {
public:
    ScratchFolder() {
        auto pattern = (std::filesystem::temp_directory_path() / "lanescope é XXXXXX").string();
        if (::mkdtemp(pattern.data()) == nullptr) {
            throw std::system_error(errno, std::generic_category(), pattern);
        }
        m_path = pattern;
    }

    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(m_path, ignored);
    }

    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// Gives the new file's path.
    [[nodiscard]] std::filesystem::path write(const std::string& name, std::string_view bytes) const {
        writeFile(m_path / name, bytes);
        return m_path / name;
    }

private:
    std::filesystem::path m_path;
};

} // namespace lanescope
