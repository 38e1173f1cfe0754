#include "ui/window/file_commands.h"

#include "core/recording/file/recording_file.h"
#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/controls/question.h"
#include "ui/model/target_filter.h"
#include "ui/pages/capture/capture_dialog.h"
#include "ui/panels/editor/saving.h"
#include "ui/panels/form/launch_form.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace lanescope {

FileCommands::FileCommands(QWidget* window, QMenu* menu, Session* session, Documents* documents)
    : QObject(window), m_window(window), m_session(session), m_documents(documents) {
    const auto open = [this](const std::filesystem::path& path) { openFile(path); };
    m_open = menu->addAction("&Open a kernel or experiment…", QKeySequence::Open, this,
                             [this, open] { askToOpen(m_window, "Open", {targetFilter()}, open); });
    m_openData = menu->addAction("Open a &data file…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this, open] {
        askToOpen(m_window, "Open a data file",
                  {"All files (*)", "Numbers (*.csv *.tsv *.txt *.npy)", "Images (*.png *.jpg *.jpeg *.pgm *.bmp)"},
                  open);
    });
    menu->addAction("Capture a &host program…", this, [this] { showCapture({}); });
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
        record->setEnabled(m_session->cursor.recording() && m_session->runs.task() != Runs::Task::Running);
        const std::optional<Experiment>& experiment = m_session->choices.experiment();
        for (QAction* action : {m_openData, paste}) {
            action->setEnabled(experiment && experiment->defaultInput);
        }
        for (QAction* action : {form, save}) {
            action->setEnabled(canShowForm());
        }
    };
    enable();
    connect(&session->runs, &Runs::stateChanged, this, enable);
    connect(&session->choices, &Choices::changed, this, enable);
    // Queued, since the start of a run clears the window's messages.
    connect(&session->choices, &Choices::opened, this, &FileCommands::mentionWaitingLaunch, Qt::QueuedConnection);
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

void FileCommands::mentionWaitingLaunch() {
    // A lecture should not open on a message, so a lesson's waits in the form.
    const Experiment& experiment = m_session->choices.experiment().value();
    if (experiment.origin != Origin::Lesson && m_documents->launch().waitsBeside(experiment)) {
        m_session->messages.report("The launch that you set up for this file is not saved. Ctrl+L brings it back.");
    }
}

void FileCommands::openFile(const std::filesystem::path& path) {
    if (originOf(path) != Origin::Lesson) {
        m_session->choices.open(path.native());
    } else {
        m_session->choices.setInput(FileInput{path, {}});
    }
}

void FileCommands::showCapture(const std::filesystem::path& program) {
    if (!program.empty() && std::ranges::any_of(m_documents->all(), &Document::isModified)) {
        m_session->messages.report("Save your edits first: the program is built from its files.");
        return;
    }
    if (m_capture == nullptr) {
        m_capture = new CaptureDialog(m_window, [this](const std::filesystem::path& path) { openFile(path); });
    }
    m_capture->prepare(program, m_session->devices.current());
    m_capture->open();
}

void FileCommands::take(const QMimeData& data) {
    if (!data.hasUrls()) {
        if (data.hasText()) {
            m_session->choices.setInput(TypedInput{data.text().toStdString()});
        }
    } else if (data.urls().size() == 1 && data.urls().front().isLocalFile()) {
        openFile(toPath(data.urls().front().toLocalFile()));
    } else {
        m_session->messages.report("Give one file at a time, from this computer.");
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
    const std::optional<Experiment>& experiment = m_session->choices.experiment();
    // What a .sim file says has no meaning without its kernel's signature.
    return experiment && experiment->origin != Origin::Recording &&
           !(experiment->simulation && m_session->choices.kernels().empty());
}

void FileCommands::showForm() {
    m_session->messages.attempt([this] {
        auto* form = new LaunchForm(m_session, m_documents, m_window);
        connect(form, &LaunchForm::saveRequested, this, &FileCommands::saveAsExperiment, Qt::QueuedConnection);
        form->open();
    });
}

std::filesystem::path FileCommands::suggestedName(const char* extension) const {
    const Experiment& experiment = m_session->choices.experiment().value();
    const std::filesystem::path id = experiment.id;
    // A lesson's id is no place on the user's disk.
    return std::filesystem::path(experiment.origin == Origin::Lesson ? id.filename() : id).replace_extension(extension);
}

void FileCommands::saveAsExperiment() {
    askToSave(
        m_window, "Save as an experiment", {"Experiment (*.toml)"}, suggestedName(".toml"),
        [this](const std::filesystem::path& path) { saveExperimentTo(path); }, Saved::OwnWork);
}

void FileCommands::saveExperimentTo(const std::filesystem::path& path) {
    const Experiment& experiment = m_session->choices.experiment().value();
    if (std::error_code absent;
        !equivalent(path, experiment.id, absent) || !m_documents->launch().isBehindFile(experiment)) {
        saveExperimentAndEdits(path);
        return;
    }
    askQuestion(m_window, "Save as an experiment",
                pathText(path.filename()) + " may have changes that this launch lacks. Replacing it loses them.",
                {{"Replace it", "replaceFile", [this, path] { saveExperimentAndEdits(path); }}});
}

void FileCommands::saveExperimentAndEdits(const std::filesystem::path& path) {
    QStringList edited;
    for (const Document& document : m_documents->all()) {
        if (document.needsSaving()) {
            edited << toQt(document.name());
        }
    }
    const auto save = [this, path] { m_documents->saveAsExperiment(path); };
    if (edited.isEmpty()) {
        save();
        return;
    }
    const QString question = QString("The experiment needs your unsaved edits to %1. Save them there, or in a copy "
                                     "beside the experiment?")
                                 .arg(edited.join(", "));
    const auto saveInPlace = [this, save] { saveEdits(m_window, m_documents, &m_session->messages, save); };
    askQuestion(m_window, "Save as an experiment", question,
                {{"Save there", "saveEditsInPlace", saveInPlace}, {"Save in a copy", "saveEditsInCopy", save, true}});
}

void FileCommands::saveRecordingAs() {
    const SavedRecording saved{m_session->cursor.recording(), m_session->timing.timings(),
                               m_session->choices.experiment().value().explanation, m_session->bench.toCarry()};
    askToSave(m_window, "Save the recording", {"Recording (*.lanescope)"}, suggestedName(".lanescope"),
              [this, saved](const std::filesystem::path& path) {
                  runInBackground(
                      this, [path, saved] { saveRecording(path, saved); },
                      [this](const QString& failure) { m_session->messages.report(failure); });
              });
}

} // namespace lanescope
