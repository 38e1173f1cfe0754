#pragma once

#include "ui/model/debugger.h"
#include "ui/model/documents.h"
#include "ui/model/session.h"
#include "ui/window/run_window.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;

namespace lanescope {

class EditorPanel;
class FileCommands;
class FindingsPanel;
class TabCard;

/// Lays the panels out, and connects what they ask for to the session.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(const WindowOptions& options);
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return m_session; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeStage(QMenu* menu);
    QWidget* makeTabs();
    QWidget* makeLessonColumn();
    QWidget* makeSourcePanel();
    QWidget* makeEditor(QMenu* menu);
    void addInquiries(QMenu* menu);
    /// The lesson column or the editor, under the task of an exercise.
    QWidget* makeSide(QMenu* menu);
    void openEditor(const QString& fileName, int line);
    void closeEditor();
    void greetExperiment();

    EngineService m_engines;
    Session m_session;
    Documents m_documents{&m_session.choices, &m_session.messages};
    Debugger m_debugger{&m_session.cursor};
    bool m_mayLoseEdits = false;

    FileCommands* m_files = nullptr;

    TabCard* m_tabs = nullptr;
    FindingsPanel* m_findings = nullptr;
    EditorPanel* m_editor = nullptr;
    QStackedWidget* m_side = nullptr;
    QSplitter* m_columns = nullptr;
    /// The columns' widths before the editor widened its own.
    QList<int> m_widthsWithoutEditor;
};

} // namespace lanescope
