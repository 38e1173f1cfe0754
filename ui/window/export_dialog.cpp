#include "ui/window/export_dialog.h"

#include "ui/kit/controls/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QSpinBox>

namespace lanescope {
namespace {

QSpinBox* makeStepBox(const char* name, const QString& accessibleName, std::size_t value, std::size_t greatest) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setLocale(QLocale::c());
    box->setRange(0, static_cast<int>(greatest));
    box->setValue(static_cast<int>(value));
    return box;
}

} // namespace

void askWhatToExport(QWidget* window, std::size_t currentStep, std::size_t stepCount, const QString& lectureTitle,
                     const std::function<void(const ExportChoice&)>& chosen) {
    auto* dialog = new QDialog(window);
    dialog->setObjectName("exportDialog");
    dialog->setWindowTitle("Export");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QComboBox* subject = makeComboBox("exportSubject", "Of");
    subject->addItem("What is on show");
    QComboBox* form = makeComboBox("exportForm", "As");
    // In the order of DeckForm.
    form->addItems({"Slides", "A worksheet with blanks", "The worksheet's key"});
    const int webPage = form->count();
    form->addItem("A web page");
    QSpinBox* first = makeStepBox("firstStep", "From step", 0, stepCount);
    QSpinBox* last = makeStepBox("lastStep", "To step", stepCount, stepCount);
    auto* predict = new QCheckBox("Ask for each step before showing it");
    predict->setObjectName("exportPredicts");
    QPushButton* save = makeButton("Save…", "exportChosen", "primary");
    QPushButton* cancel = makeButton("Cancel", "cancelExport");
    save->setDefault(true);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(save);
    auto* fields = new QFormLayout(dialog);
    fields->addRow("Of", subject);
    fields->addRow("As", form);
    fields->addRow("From step", first);
    fields->addRow("To step", last);
    fields->addRow(
        makeLabel(QString("Steps count through all passes, from 0. Step %1 is on show.").arg(currentStep), "muted"));
    fields->addRow(predict);
    fields->addRow(buttons);

    const auto enable = [=] {
        first->setEnabled(subject->currentIndex() == 0);
        last->setEnabled(first->isEnabled());
        predict->setEnabled(first->isEnabled() && (form->currentIndex() == 0 || form->currentIndex() == webPage));
    };
    QObject::connect(subject, &QComboBox::currentIndexChanged, dialog, enable);
    QObject::connect(form, &QComboBox::currentIndexChanged, dialog, enable);
    if (!lectureTitle.isEmpty()) {
        subject->addItem("The lecture " + lectureTitle);
        subject->setCurrentIndex(1);
    }
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(save, &QPushButton::clicked, dialog, [=] {
        const auto [from, to] = std::minmax({first->value(), last->value()});
        ExportChoice choice{.isLecture = subject->currentIndex() == 1,
                            .stop = {.from = {.number = from}, .to = {.number = to}},
                            .form = static_cast<DeckForm>(form->currentIndex() % webPage),
                            .isWebPage = form->currentIndex() == webPage};
        if (predict->isEnabled() && predict->isChecked()) {
            choice.stop.predict = StepName();
        }
        dialog->accept();
        chosen(choice);
    });
    dialog->open();
}

} // namespace lanescope
