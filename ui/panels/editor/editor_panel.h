#pragma once

#include "ui/kit/controls/card.h"
#include "ui/model/documents.h"
#include "ui/model/session.h"

class QComboBox;
class QPushButton;

namespace lanescope {

class CodeEditor;
class Debugger;

/// Edits the experiment's sources, and shows errors and findings at their lines.
class EditorPanel : public Card {
    Q_OBJECT

public:
    EditorPanel(Documents* documents, Session* session, Debugger* debugger);

    /// Any other name keeps the present file, and line 0 the present line.
    void goTo(const QString& fileName, int line);
    /// As a click beside the caret does.
    void clickCurrentMargin(bool edits);

signals:
    /// The line is one of the file as it was run.
    void marginClicked(const QString& fileName, int line, bool edits);
    /// A lesson's edits can be saved only as a copy of the whole experiment.
    void copyRequested();
    void finished();

private:
    void makeButtons();
    void listDocuments();
    void showDocument();
    void showState();
    void showDiagnostics();
    void showCurrentLine();
    void showBreakpoints();
    void clickMargin(int line, bool edits);
    void save();
    [[nodiscard]] QString noticeFor(const Document& shown) const;
    [[nodiscard]] const Document* document() const;
    /// The document as it was run, or null.
    [[nodiscard]] const SourceFile* fileAsRun() const;
    /// The recorded file that the editor's text still equals, so that the recording's line numbers hold.
    [[nodiscard]] std::optional<std::uint32_t> recordedFile() const;

    Documents* m_documents;
    Session* m_session;
    Cursor* m_cursor;
    Debugger* m_debugger;
    CodeEditor* m_editor;
    QComboBox* m_fileChoice;
    QLabel* m_notice;
    QPushButton* m_saveCopy;
    QPushButton* m_otherDraft;
    QPushButton* m_discard;
    QPushButton* m_save;
    std::filesystem::path m_shownPath;
};

} // namespace lanescope
