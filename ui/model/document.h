#pragma once

#include "core/program/source.h"
#include "ui/model/draft.h"

#include <map>

namespace lanescope {

/// One source file and the edits to it. Its texts are bytes, in whatever encoding and line ends the file has.
/// Edits remember the version of the file that they began from, and are never saved over any other.
/// Whatever touches the disk throws InputError.
class Document {
public:
    explicit Document(const SourceFile& file);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] const std::string& versionOnDisk() const { return m_versionOnDisk; }
    /// A lesson's own file is never written.
    [[nodiscard]] bool isLessonFile() const { return m_isLessonFile; }
    [[nodiscard]] bool isModified() const { return m_text != m_onDisk; }
    /// The file was deleted or renamed.
    [[nodiscard]] bool isGone() const { return m_isGone; }
    [[nodiscard]] bool needsSaving() const { return !m_isLessonFile && (isModified() || m_isGone); }
    /// The file is not known to be the version that the edits began from.
    [[nodiscard]] bool conflicts() const { return !m_isLessonFile && !m_isGone && m_base != m_versionOnDisk; }
    [[nodiscard]] bool failedToSave() const { return m_failedToSave && needsSaving(); }
    [[nodiscard]] bool knowsBase() const { return !m_base.empty(); }
    /// As of the latest look at the drafts.
    [[nodiscard]] bool hasOtherDrafts() const { return m_hasOtherDrafts; }

    void edit(std::string text);
    void discardEdits();
    /// The user has chosen to replace this version of the file with the edits.
    void overrule(const std::string& version) { m_base = version; }
    /// Gives true if the text has followed the file, as it does unless there are edits.
    bool noteOnDisk(const std::string& onDisk);
    bool reread();
    void save();

    void keepDraft();
    /// The present edits stay behind in their own draft. Gives false if no other is free.
    bool takeOtherDraft();

private:
    void replaceText(const std::string& text, const std::string& base);

    std::string m_name;
    std::filesystem::path m_path;
    bool m_isLessonFile;
    /// As last seen.
    std::string m_onDisk;
    std::string m_versionOnDisk;
    bool m_isGone = false;
    bool m_failedToSave = false;

    std::string m_text;
    /// The version that the text began from.
    std::string m_base;
    /// The same for each text that was replaced as a whole, by its own version, since Undo can bring it back.
    std::map<std::string, std::string> m_formerBases;
    Draft m_draft;
    bool m_hasOtherDrafts = false;
};

} // namespace lanescope
