#include "ui/kit/controls/file_dialogs.h"

#include "ui/kit/controls/controls.h"

#include <QFileDialog>

namespace lanescope {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QStringList& filters,
                            const PathHandler& chosen) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent, [chosen](const QString& file) { chosen(toPath(file)); },
        Qt::QueuedConnection);
    return dialog;
}

} // namespace

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters, const PathHandler& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, title, filters, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askToSave(QWidget* parent, const QString& title, const QStringList& filters,
               const std::filesystem::path& suggestion, const PathHandler& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, title, filters, chosen);
    const auto useExtensionOf = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1).chopped(1));
    };
    useExtensionOf(filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useExtensionOf);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(pathText(suggestion));
    dialog->open();
}

} // namespace lanescope
