#include "ui/panels/editor/editor_panel.h"

#include "ui/kit/controls/controls.h"
#include "ui/model/debugger.h"
#include "ui/panels/editor/code_editor.h"
#include "ui/panels/editor/saving.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QShortcut>
#include <QToolTip>

namespace lanescope {

EditorPanel::EditorPanel(Documents* documents, Session* session, Debugger* debugger)
    : m_documents(documents), m_session(session), m_cursor(&session->cursor), m_debugger(debugger),
      m_editor(new CodeEditor), m_fileChoice(makeComboBox("editedFile", "File")), m_notice(makeParagraph({}, "muted")),
      m_saveCopy(makeButton("Save a copy…", "saveCopy", "link")),
      m_otherDraft(makeButton("Show the other edits", "otherDraft", "link")),
      m_discard(makeButton("Discard edits", "discard", "quiet")), m_save(makeButton("Save", "save")) {
    setObjectName("editor");
    setRole(m_fileChoice, "small");
    m_notice->setObjectName("editorNotice");
    QPushButton* close = makeButton("Close", "closeEditor", "quiet");
    close->setToolTip("Close the editor and keep the edits (Ctrl+E)");
    addToHeader(m_fileChoice);
    addToHeader(close);
    addToBody(makeFrame("rule"), 0);
    addToBody(m_editor);
    addToBody(makeFrame("rule"), 0);
    makeButtons();

    connect(close, &QPushButton::clicked, this, &EditorPanel::finished);
    connect(m_fileChoice, &QComboBox::activated, this, &EditorPanel::showDocument);
    connect(m_editor, &CodeEditor::edited, this, [this] {
        if (document() != nullptr) {
            m_documents->edit(m_fileChoice->currentIndex(), m_editor->bytes());
        }
    });
    connect(m_editor, &CodeEditor::marginClicked, this, &EditorPanel::clickMargin);
    connect(debugger, &Debugger::breakpointsChanged, this, &EditorPanel::showBreakpoints);
    connect(documents, &Documents::replaced, this, &EditorPanel::listDocuments);
    connect(documents, &Documents::changed, this, &EditorPanel::showState);
    connect(m_cursor, &Cursor::recordingChanged, this, &EditorPanel::showDiagnostics);
    connect(m_cursor, &Cursor::positionChanged, this, &EditorPanel::showCurrentLine);
}

void EditorPanel::makeButtons() {
    QPushButton* run = makeButton("Run  Ctrl+R", "run", "primary");
    m_save->setToolTip("Save and run (Ctrl+S)");
    m_discard->setToolTip("Back to the file as it is on disk. Undo brings the edits back.");
    m_otherDraft->setToolTip("The edits on show are kept too");
    auto* footer = new QWidget;
    auto* grid = new QGridLayout(footer);
    grid->setContentsMargins(14, 8, 10, 2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_notice, 0, 0, 1, 4);
    auto* remedies = new QHBoxLayout;
    remedies->addWidget(m_saveCopy);
    remedies->addWidget(m_otherDraft);
    grid->addLayout(remedies, 1, 0, 1, 4, Qt::AlignLeft);
    grid->addWidget(m_discard, 2, 1);
    grid->addWidget(m_save, 2, 2);
    grid->addWidget(run, 2, 3);
    addToBody(footer, 0);

    connect(run, &QPushButton::clicked, m_documents, &Documents::run);
    connect(m_save, &QPushButton::clicked, this, &EditorPanel::save);
    connect(m_discard, &QPushButton::clicked, this,
            [this] { m_documents->discardEdits(m_fileChoice->currentIndex()); });
    connect(m_saveCopy, &QPushButton::clicked, this,
            [this] { saveCopyOf(window(), *document(), &m_session->messages); });
    connect(m_otherDraft, &QPushButton::clicked, this, [this] {
        // Undo must not write one draft over the other.
        m_shownPath.clear();
        m_documents->takeOtherDraft(m_fileChoice->currentIndex());
    });
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, this, &EditorPanel::save);
}

const Document* EditorPanel::document() const {
    return m_fileChoice->currentIndex() < 0 ? nullptr : &m_documents->all()[m_fileChoice->currentIndex()];
}

void EditorPanel::goTo(const QString& fileName, int line) {
    m_fileChoice->setCurrentText(fileName);
    showDocument();
    if (line > 0) {
        m_editor->goToLine(line);
    }
    m_editor->setFocus();
}

void EditorPanel::listDocuments() {
    const QString shown = m_fileChoice->currentText();
    m_fileChoice->clear();
    for (const Document& each : m_documents->all()) {
        m_fileChoice->addItem(toQt(each.name()));
    }
    m_fileChoice->setCurrentIndex(m_fileChoice->count() - 1);
    if (const std::optional<Experiment>& experiment = m_session->choices.experiment()) {
        for (const char* ending : {".cl", ".cu"}) {
            m_fileChoice->setCurrentText(pathText(std::filesystem::path(experiment->id).stem()) + ending);
        }
    }
    m_fileChoice->setCurrentText(shown);
    m_fileChoice->setVisible(m_fileChoice->count() > 1);
    showDocument();
}

void EditorPanel::showDocument() {
    const Document* shown = document();
    setEnabled(shown != nullptr);
    if (shown == nullptr) {
        return;
    }
    m_editor->setBytes(shown->text(), std::exchange(m_shownPath, shown->path()) == shown->path());
    showState();
    showDiagnostics();
}

QString EditorPanel::noticeFor(const Document& shown) const {
    if (shown.conflicts()) {
        return QString(shown.knowsBase() ? "Another program changed this file since your edits began."
                                         : "Your unsaved edits are back, but the file may have changed since.") +
               " Save asks before it replaces the file; Discard edits loads it.";
    }
    if (shown.isGone()) {
        return "This file was deleted or moved. Save writes it again.";
    }
    if (shown.failedToSave()) {
        return "This file could not be saved.";
    }
    if (shown.hasOtherDrafts()) {
        return "Another window made other edits to this file, and did not save them.";
    }
    if (&shown == m_documents->answer()) {
        return shown.isModified() ? "Your work is kept as you type, also between runs." : "";
    }
    if (m_documents->awaitsRun(shown)) {
        return "Your unsaved edits from last time are back. Run tries them.";
    }
    return shown.isLessonFile() ? "You are editing a copy. The lesson stays as it is." : "";
}

void EditorPanel::showState() {
    const Document* shown = document();
    if (shown == nullptr) {
        return;
    }
    setTitle(toQt(shown->name()) + (shown->isModified() ? " · edited" : ""));
    m_notice->setText(noticeFor(*shown));
    m_notice->setVisible(!m_notice->text().isEmpty());
    const bool isInTrouble = shown->conflicts() || shown->isGone() || shown->failedToSave();
    setRole(m_notice, isInTrouble ? "problem" : "muted");
    m_saveCopy->setVisible(isInTrouble);
    m_otherDraft->setVisible(shown->hasOtherDrafts());
    m_discard->setEnabled(shown->isModified());
    m_save->setText(shown->isLessonFile() ? "Save a copy…" : "Save");
    m_save->setEnabled(shown->isLessonFile() || std::ranges::any_of(m_documents->all(), &Document::needsSaving));
    showCurrentLine();
    showBreakpoints();
}

const SourceFile* EditorPanel::fileAsRun() const {
    if (document() == nullptr || !m_cursor->hasPasses()) {
        return nullptr;
    }
    const std::vector<SourceFile>& files = m_cursor->recording()->program->files;
    const auto file = std::ranges::find(files, document()->name(), &SourceFile::name);
    return file != files.end() ? &*file : nullptr;
}

std::optional<std::uint32_t> EditorPanel::recordedFile() const {
    const SourceFile* file = fileAsRun();
    if (file == nullptr || file->text != document()->text()) {
        return {};
    }
    return static_cast<std::uint32_t>(file - m_cursor->recording()->program->files.data());
}

void EditorPanel::showBreakpoints() {
    const SourceFile* file = fileAsRun();
    std::map<int, bool> lines;
    for (const debug::Breakpoint& breakpoint : m_debugger->breakpoints()) {
        if (file != nullptr && breakpoint.fileName == file->name) {
            const std::uint32_t line = debug::lineAfterEdit(file->text, breakpoint.line, document()->text());
            lines[static_cast<int>(line)] = breakpoint.isEnabled;
        }
    }
    m_editor->markBreakpoints(lines);
}

void EditorPanel::clickCurrentMargin(bool edits) {
    clickMargin(m_editor->caretLine(), edits);
}

void EditorPanel::clickMargin(int line, bool edits) {
    const SourceFile* file = fileAsRun();
    const auto clicked = static_cast<std::uint32_t>(line);
    const std::uint32_t asRun = file != nullptr ? debug::lineAfterEdit(document()->text(), clicked, file->text) : 0;
    if (file != nullptr && debug::lineAfterEdit(file->text, asRun, document()->text()) == clicked) {
        emit marginClicked(toQt(file->name), static_cast<int>(asRun), edits);
    } else {
        QToolTip::showText(QCursor::pos(), "This line has not been run yet. Run it first, with Ctrl+R.");
    }
}

void EditorPanel::showDiagnostics() {
    std::vector<Diagnostic> diagnostics;
    if (const std::optional<RunFailure>& failure = m_session->runs.failure(); failure && document() != nullptr) {
        diagnostics = failure->diagnostics;
        std::erase_if(diagnostics,
                      [this](const Diagnostic& each) { return each.fileName != document()->name() || !each.isError; });
    } else if (const std::optional<std::uint32_t> file = recordedFile()) {
        for (const Finding& finding : m_cursor->recording()->findings) {
            if (!finding.locations.empty() && finding.locations.front().file == file) {
                diagnostics.push_back({.line = finding.locations.front().line, .message = finding.message});
            }
        }
    }
    m_editor->annotate(diagnostics);
}

void EditorPanel::showCurrentLine() {
    if (!isVisible()) {
        return;
    }
    const Step* step = m_cursor->step();
    const SourceLocation location =
        step != nullptr ? m_cursor->recording()->program->statements[step->statement].location : SourceLocation();
    m_editor->markCurrentLine(recordedFile() == location.file ? static_cast<int>(location.line) : 0);
}

void EditorPanel::save() {
    if (!document()->isLessonFile()) {
        saveEdits(window(), m_documents, &m_session->messages, [documents = m_documents] { documents->run(); });
    } else if (document() == m_documents->answer()) {
        saveCopyOf(window(), *document(), &m_session->messages);
    } else {
        emit copyRequested();
    }
}

} // namespace lanescope
