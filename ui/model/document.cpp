#include "ui/model/document.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/source_file.h"
#include "core/experiment/lessons.h"

namespace lanescope {

Document::Document(const SourceFile& file)
    : m_name(file.name), m_path(file.path), m_isLessonFile(spec::liesUnder(file.path, spec::lessonFolder())),
      m_onDisk(file.text), m_versionOnDisk(versionOf(file.text)), m_text(file.text), m_base(m_versionOnDisk),
      m_draft(file.path, Draft::Kind::SourceText) {}

void Document::edit(std::string text) {
    m_text = std::move(text);
    if (!isModified()) {
        m_base = m_versionOnDisk;
    } else if (const auto former = m_formerBases.find(versionOf(m_text)); former != m_formerBases.end()) {
        m_base = former->second;
    }
}

void Document::replaceText(const std::string& text, const std::string& base) {
    m_formerBases[versionOf(m_text)] = m_base;
    m_text = text;
    m_base = isModified() ? base : m_versionOnDisk;
}

void Document::discardEdits() {
    replaceText(m_onDisk, m_versionOnDisk);
}

bool Document::noteOnDisk(const std::string& onDisk) {
    if (onDisk == m_onDisk) {
        return false;
    }
    const bool follows = !isModified() || m_text == onDisk;
    m_onDisk = onDisk;
    m_versionOnDisk = versionOf(onDisk);
    if (follows) {
        discardEdits();
    }
    return follows;
}

bool Document::reread() {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(m_path, ignored);
    m_isGone = !exists(status) && !m_isLessonFile;
    // A pipe gives its text only once.
    return is_regular_file(status) && noteOnDisk(spec::readSource(m_path).text);
}

void Document::save() {
    m_failedToSave = true;
    reread();
    if (conflicts()) {
        throw InputError(m_name + " was not saved, since another program has just changed it.");
    }
    writeFile(m_path, m_text);
    m_isGone = m_failedToSave = false;
    m_onDisk = m_text;
    m_base = m_versionOnDisk = versionOf(m_text);
    m_formerBases.clear();
}

void Document::keepDraft() {
    if (isModified()) {
        m_draft.keep(m_text, m_base);
    } else {
        m_draft.remove();
    }
    m_hasOtherDrafts = m_draft.hasOthers(m_versionOnDisk);
}

bool Document::takeOtherDraft() {
    keepDraft();
    while (m_draft.takeOther(m_versionOnDisk)) {
        replaceText(m_draft.text().value(), m_draft.base());
        keepDraft();
        // One that says what the file says was no edit, and is gone now.
        if (isModified()) {
            return true;
        }
    }
    return false;
}

} // namespace lanescope
