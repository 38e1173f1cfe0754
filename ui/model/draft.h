#pragma once

#include <QLockFile>
#include <QStringList>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace lanescope {

/// Tells one text from another, in a few letters that can stand in a file's name.
std::string versionOf(const std::string& text);

/// Unsaved work on a file, kept among the user's application data until it is saved or discarded. A file may have
/// several drafts. Each belongs to one window at a time, and is free for another once that has closed or crashed.
class Draft {
public:
    enum class Kind : std::uint8_t { SourceText, Launch };

    /// It starts out holding none.
    Draft(const std::filesystem::path& file, Kind kind);

    [[nodiscard]] const std::optional<std::string>& text() const { return m_text; }
    /// The version of the file that the work began from. Empty for a draft from a release that did not note it.
    [[nodiscard]] std::string base() const;
    /// Where the text is kept.
    [[nodiscard]] std::filesystem::path path() const { return m_path.toStdString(); }

    // A file that now has the version `present` inherits the drafts which began from that, if their own file is gone.
    // So drafts follow a file that is renamed or moved.

    [[nodiscard]] bool hasOthers(const std::string& present) const { return !others(present).isEmpty(); }
    /// Lets go of its own for the next older draft that is free, or else for the newest. Gives false, and changes
    /// nothing, if there is none. Throws InputError.
    bool takeOther(const std::string& present);

    /// Throws InputError.
    void keep(const std::string& text, const std::string& base);
    void remove();

private:
    [[nodiscard]] QStringList others(const std::string& present) const;
    /// Under a new name, which takes the place of the one before.
    void keepAnew(const std::string& text, const std::string& base);

    /// Empty for a lesson's file, which moves only with the program.
    QString m_file;
    /// Each of the file's drafts is at this path, followed by "-BASE-UNIQUE" and the ending.
    QString m_stem;
    QString m_ending;

    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
    std::optional<std::string> m_text;
};

} // namespace lanescope
