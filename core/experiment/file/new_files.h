#pragma once

#include <filesystem>
#include <set>

namespace lanescope {

/// Files that join a folder all together or not at all. They overwrite nothing, and go with this unless they are kept.
class NewFiles {
public:
    explicit NewFiles(std::filesystem::path folder) : m_folder(std::move(folder)) {}
    ~NewFiles();
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;

    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }

    /// A name for the caller to write to: the file's own or, if that is taken, "name-2.ext" and so on.
    std::filesystem::path nameFor(const std::filesystem::path& file);
    void keep() { m_names.clear(); }

private:
    std::filesystem::path m_folder;
    std::set<std::filesystem::path> m_names;
};

} // namespace lanescope
