#include "ui/window/file_commands.h"

#include "core/recording/file/recording_file.h"
#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/pages/capture/capture_dialog.h"
#include "ui/panels/editor/drafts.h"
#include "ui/panels/form/launch_form.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>

#include <utility>

namespace lanescope {

FileCommands::FileCommands(QWidget* window, QMenu* menu, Session* session, Cursor* cursor, Documents* documents)
    : QObject(window), m_window(window), m_session(session), m_cursor(cursor), m_documents(documents) {
    const auto open = [this](const std::filesystem::path& path) { openFile(path); };
    m_open = menu->addAction("&Open a kernel or experiment…", QKeySequence::Open, this, [this, open] {
        QStringList patterns;
        for (const std::string& extension : targetExtensions()) {
            patterns << '*' + toQt(extension);
        }
        askToOpen(m_window, "Open", {"Kernels, experiments and recordings (" + patterns.join(' ') + ")"}, open);
    });
    m_openData = menu->addAction("Open a &data file…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this, open] {
        askToOpen(m_window, "Open a data file",
                  {"All files (*)", "Numbers (*.csv *.tsv *.txt *.npy)", "Images (*.png *.jpg *.jpeg *.pgm *.bmp)"},
                  open);
    });
    // It is kept, so that capturing again after a fix takes one click.
    menu->addAction("Capture a &host program…", this,
                    [window, open, dialog = static_cast<QDialog*>(nullptr)]() mutable {
                        dialog = dialog != nullptr ? dialog : new CaptureDialog(window, open);
                        dialog->open();
                    });
    QAction* paste = menu->addAction("&Paste as the input", QKeySequence::Paste, this, [this] {
        if (const QMimeData* data = QGuiApplication::clipboard()->mimeData()) {
            take(*data);
        }
    });
    menu->addSeparator();
    QAction* form = menu->addAction("Set up the &launch…", Qt::CTRL | Qt::Key_L, this, &FileCommands::showForm);
    QAction* save = menu->addAction("&Save as an experiment…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                                    &FileCommands::saveAsExperiment);

    QAction* record = menu->addAction("Save the re&cording…", this, &FileCommands::saveRecordingAs);

    const auto enable = [this, paste, form, save, record] {
        record->setEnabled(m_cursor->recording() && m_session->task() != Session::Task::Running);
        const std::optional<Experiment>& experiment = m_session->experiment();
        for (QAction* action : {m_openData, paste}) {
            action->setEnabled(experiment && experiment->defaultInput);
        }
        for (QAction* action : {form, save}) {
            action->setEnabled(canShowForm());
        }
    };
    enable();
    connect(session, &Session::choicesChanged, this, enable);
    connect(session, &Session::opened, this, [this] { m_justOpened = true; });
    // Queued, since the end of a run clears the window's messages.
    connect(session, &Session::stateChanged, this, &FileCommands::mentionWaitingLaunch, Qt::QueuedConnection);
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

void FileCommands::mentionWaitingLaunch() {
    if (m_session->task() != Session::Task::None || !std::exchange(m_justOpened, false)) {
        return;
    }
    // A lecture should not open on a message, so a lesson's waits in the form.
    const Experiment& experiment = m_session->experiment().value();
    if (experiment.origin != Origin::Lesson && hasWaitingLaunch(experiment)) {
        emit m_session->problemArose("The launch that you set up for this file is not saved. Ctrl+L brings it back.");
    }
}

void FileCommands::openFile(const std::filesystem::path& path) {
    if (originOf(path) != Origin::Lesson) {
        m_session->open(path.native());
    } else {
        m_session->setInput(FileInput{path, {}});
    }
}

void FileCommands::take(const QMimeData& data) {
    if (!data.hasUrls()) {
        if (data.hasText()) {
            m_session->setInput(TypedInput{data.text().toStdString()});
        }
    } else if (data.urls().size() == 1 && data.urls().front().isLocalFile()) {
        openFile(toPath(data.urls().front().toLocalFile()));
    } else {
        emit m_session->problemArose("Give one file at a time, from this computer.");
    }
}

bool FileCommands::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) {
        return false;
    }
    auto* drop = static_cast<QDropEvent*>(event);
    if (!drop->mimeData()->hasUrls() && !drop->mimeData()->hasText()) {
        return false;
    }
    // Accepting a move would have the other program delete what was dragged.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() == QEvent::Drop) {
        take(*drop->mimeData());
    }
    return true;
}

bool FileCommands::canShowForm() const {
    const std::optional<Experiment>& experiment = m_session->experiment();
    return experiment && experiment->origin != Origin::Simulation && experiment->origin != Origin::Recording;
}

void FileCommands::showForm() {
    try {
        const auto withEdits = [this](Experiment experiment) { return m_documents->withEdits(std::move(experiment)); };
        auto* form = new LaunchForm(m_session, withEdits, m_window);
        connect(form, &LaunchForm::saveRequested, this, &FileCommands::saveAsExperiment, Qt::QueuedConnection);
        form->open();
    } catch (const Error& error) {
        emit m_session->problemArose(error.what());
    }
}

std::filesystem::path FileCommands::suggestedName(const char* extension) const {
    const Experiment& experiment = m_session->experiment().value();
    const std::filesystem::path id = experiment.id;
    // A lesson's id is no place on the user's disk.
    return std::filesystem::path(experiment.origin == Origin::Lesson ? id.filename() : id).replace_extension(extension);
}

void FileCommands::saveAsExperiment() {
    askToSave(m_window, "Save as an experiment", {"Experiment (*.toml)"}, suggestedName(".toml"),
              [this](const std::filesystem::path& path) { saveExperimentTo(path); });
}

void FileCommands::saveExperimentTo(const std::filesystem::path& path) {
    QStringList edited;
    for (const Document& document : m_documents->all()) {
        if (document.isModified() && !document.isLessonFile) {
            edited << toQt(document.name);
        }
    }
    if (edited.isEmpty()) {
        m_documents->saveAsExperiment(path);
        return;
    }
    const QString question = QString("The experiment needs your unsaved edits to %1. Save them there, or in a copy "
                                     "beside the experiment?")
                                 .arg(edited.join(", "));
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, "Save as an experiment", question, QMessageBox::NoButton, m_window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* inPlace = makeButton("Save there", "saveEditsInPlace");
    QPushButton* inCopy = makeButton("Save in a copy", "saveEditsInCopy", "primary");
    box->addButton(inPlace, QMessageBox::AcceptRole);
    box->addButton(inCopy, QMessageBox::AcceptRole);
    box->addButton(makeButton("Cancel", "cancelSave"), QMessageBox::RejectRole);
    box->setDefaultButton(inCopy);
    connect(inPlace, &QPushButton::clicked, this, [this, path] {
        if (m_documents->save()) {
            m_documents->saveAsExperiment(path);
        }
    });
    connect(inCopy, &QPushButton::clicked, this, [this, path] { m_documents->saveAsExperiment(path); });
    box->open();
}

void FileCommands::saveRecordingAs() {
    const SavedRecording saved{m_cursor->recording(), m_session->timings(),
                               m_session->experiment().value().explanation};
    askToSave(m_window, "Save the recording", {"Recording (*.lanescope)"}, suggestedName(".lanescope"),
              [this, saved](const std::filesystem::path& path) {
                  runInBackground(
                      this, [path, saved] { saveRecording(path, saved); },
                      [this](const QString& failure) { emit m_session->problemArose(failure); });
              });
}

} // namespace lanescope
