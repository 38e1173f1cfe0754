#include "ui/kit/controls/file_dialogs.h"

#include "core/base/error.h"
#include "core/base/files_read.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/question.h"

#include <QFileDialog>
#include <QTimer>

namespace lanescope {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QStringList& filters) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    return dialog;
}

/// A dialog asks before replacing the file that was named, and a desktop's own knows nothing of an ending added later.
void chooseWithExtension(QWidget* parent, const QString& file, const QString& filter, const PathHandler& chosen,
                         Saved saved) {
    const QString whole = QFileInfo(file).suffix().isEmpty() ? file + '.' + filter.section("*.", 1).chopped(1) : file;
    try {
        if (saved == Saved::Output) {
            FilesRead::protectFrom(toPath(whole));
        }
    } catch (const InputError& error) {
        tellNotSaved(parent, error.what());
        return;
    }
    const auto choose = [chosen, whole] { chosen(toPath(whole)); };
    if (whole == file || !QFileInfo::exists(whole)) {
        choose();
        return;
    }
    askQuestion(parent, "Save", QFileInfo(whole).fileName() + " already exists.",
                {{"Replace it", "replaceFile", choose}});
}

void askForExisting(QFileDialog* dialog, QFileDialog::FileMode mode, const PathHandler& chosen) {
    QObject::connect(
        dialog, &QFileDialog::fileSelected, dialog->parent(), [chosen](const QString& file) { chosen(toPath(file)); },
        Qt::QueuedConnection);
    dialog->setFileMode(mode);
    dialog->open();
}

} // namespace

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters, const PathHandler& chosen) {
    askForExisting(makeFileDialog(parent, title, filters), QFileDialog::ExistingFile, chosen);
}

void askForFolder(QWidget* parent, const QString& title, const std::filesystem::path& start,
                  const PathHandler& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, title, {});
    dialog->setDirectory(pathText(start));
    askForExisting(dialog, QFileDialog::Directory, chosen);
}

void askToSave(QWidget* parent, const QString& title, const QStringList& filters,
               const std::filesystem::path& suggestion, const PathHandler& chosen, Saved saved) {
    QFileDialog* dialog = makeFileDialog(parent, title, filters);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [=](const QString& file) {
        QTimer::singleShot(0, parent, [=, filter = dialog->selectedNameFilter()] {
            chooseWithExtension(parent, file, filter, chosen, saved);
        });
    });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(pathText(suggestion));
    dialog->open();
}

} // namespace lanescope
