#pragma once

#include "ui/model/documents.h"
#include "ui/model/session.h"

class QAction;
class QMenu;
class QMimeData;

namespace lanescope {

class CaptureDialog;

/// Getting kernels and data into the window, by menu, paste or drop, and experiments out of it.
class FileCommands : public QObject {
public:
    FileCommands(QWidget* window, QMenu* menu, Session* session, Documents* documents);

    [[nodiscard]] QAction* openAction() const { return m_open; }
    [[nodiscard]] QAction* openDataAction() const { return m_openData; }

    [[nodiscard]] bool canShowForm() const;
    void showForm();
    void saveAsExperiment();
    /// With an empty path, the dialog keeps the program that it has.
    void showCapture(const std::filesystem::path& program);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void mentionWaitingLaunch();
    void openFile(const std::filesystem::path& path);
    void take(const QMimeData& data);
    /// Asks first if that would lose changes to the experiment's own file.
    void saveExperimentTo(const std::filesystem::path& path);
    /// Asks first where the edits to the user's own files should go.
    void saveExperimentAndEdits(const std::filesystem::path& path);
    void saveRecordingAs();
    [[nodiscard]] std::filesystem::path suggestedName(const char* extension) const;

    QWidget* m_window;
    Session* m_session;
    Documents* m_documents;
    QAction* m_open;
    QAction* m_openData;
    /// It is kept, so that capturing again after a fix takes one click.
    CaptureDialog* m_capture = nullptr;
};

} // namespace lanescope
