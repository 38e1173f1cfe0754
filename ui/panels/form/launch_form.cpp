#include "ui/panels/form/launch_form.h"

#include "core/experiment/authoring.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/question.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/settings_transfer.h"
#include "ui/panels/form/form_section.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QScrollArea>

namespace lanescope {

LaunchForm::LaunchForm(Session* session, Documents* documents, QWidget* parent)
    : QDialog(parent), m_session(session), m_documents(documents), m_original(session->choices.experiment().value()),
      m_definition(session->choices.definition()), m_kernels(session->choices.kernels()), m_sections(new QVBoxLayout),
      m_complaint(makeParagraph({}, "badRemark")), m_inspection(session->engines, Urgency::Interactive) {
    setObjectName("launchForm");
    setWindowTitle("Set up the launch");
    setAttribute(Qt::WA_DeleteOnClose);
    m_complaint->setObjectName("formComplaint");
    m_sections->setContentsMargins(20, 16, 20, 16);
    m_sections->setSpacing(22);

    QPushButton* cancel = makeButton("Cancel", "cancelForm");
    QPushButton* save = makeButton("Save as an experiment…", "saveForm");
    QPushButton* run = makeButton("Run", "runForm", "primary");
    run->setShortcut(Qt::CTRL | Qt::Key_R);
    run->setToolTip("Ctrl+R");
    auto* footer = new QGridLayout;
    footer->setContentsMargins(20, 10, 20, 12);
    footer->setSpacing(8);
    footer->setColumnStretch(1, 1);
    footer->addWidget(m_complaint, 0, 0, 1, 4);
    footer->addWidget(save, 1, 0);
    footer->addWidget(cancel, 1, 2);
    footer->addWidget(run, 1, 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    restoreDraft(column);
    m_untouched = m_definition;
    QScrollArea* page = makeScrollingPage(m_sections);
    page->setAccessibleName("The launch");
    column->addWidget(page, 1);
    column->addWidget(makeFrame("rule"));
    column->addLayout(footer);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(run, &QPushButton::clicked, this, &LaunchForm::apply);
    connect(save, &QPushButton::clicked, this, [this] {
        if (apply()) {
            emit saveRequested();
        }
    });
    resize(std::min(themeOf(parent).scaled(820), parent->width()), parent->height() - 70);
    rebuild();
    inspect();
}

void LaunchForm::restoreDraft(QBoxLayout* column) {
    if (!m_documents->launch().waitsBeside(m_original)) {
        return;
    }
    const spec::Definition running = m_definition;
    QString words = "This is the launch that you set up earlier and did not save.";
    try {
        m_definition = m_documents->launch().read(m_original.folder);
    } catch (const Error& error) {
        words = QString("The launch that you set up earlier cannot come back, and running this one replaces it. ") +
                error.what();
    }
    auto* notice = new QWidget;
    QPushButton* discard = makeButton("Discard it", "discardLaunch");
    auto* row = new QHBoxLayout(notice);
    row->setContentsMargins(20, 12, 20, 8);
    row->addWidget(makeParagraph(words, "remark"), 1);
    row->addWidget(discard);
    column->addWidget(notice);
    connect(discard, &QPushButton::clicked, this, [this, notice, running] {
        m_documents->launch().discard();
        m_definition = m_untouched = running;
        rebuild();
        inspect();
        notice->hide();
    });
}

void LaunchForm::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Cancel)) {
        close();
    } else if (!event->matches(QKeySequence::InsertParagraphSeparator)) {
        // Enter finishes a field, not the form.
        QDialog::keyPressEvent(event);
    }
}

void LaunchForm::closeEvent(QCloseEvent* event) {
    if (!isVisible() || m_definition == m_untouched) {
        QDialog::closeEvent(event);
        return;
    }
    event->ignore();
    askQuestion(this, windowTitle(), "Your changes are kept only once you have run them. Close the form and lose them?",
                {{"Lose them", "loseChanges", [this] { reject(); }}});
}

void LaunchForm::rebuild() {
    const QString focused = focusWidget() != nullptr ? focusWidget()->objectName() : QString();
    // Hiding the focused field would move the focus on, and scroll after it.
    setFocus();
    clearLayout(m_sections);
    const FormContext context{m_definition, m_kernels, this, [this] { rebuild(); }, [this] { inspect(); }};
    for (const auto section : {programSection, buffersSection, passesSection, referenceSection}) {
        m_sections->addLayout(section(context));
    }
    m_sections->addStretch();
    if (const QList<QWidget*> sameName = findChildren<QWidget*>(focused); !focused.isEmpty() && !sameName.isEmpty()) {
        sameName.back()->setFocus();
    }
}

Experiment LaunchForm::experiment() const {
    return m_documents->withEdits(redefined(m_original, m_definition));
}

void LaunchForm::inspect() {
    complain({});
    const std::optional<DeviceInfo>& device = m_session->devices.current();
    if (!device) {
        complain("Choose a device first: kernels are read as its compiler would read them.");
        return;
    }
    try {
        m_inspection.start(
            [source = programOf(experiment(), {}, *device), device = *device](
                Engine& engine, const Supervision& supervision) { return engine.inspect(source, device, supervision); },
            [this](const std::vector<KernelSignature>& kernels) { adoptKernels(kernels); },
            [this](const RunFailure& failure) { complain(toQt(failure.message)); });
    } catch (const Error& error) {
        complain(error.what());
    }
}

void LaunchForm::adoptKernels(std::vector<KernelSignature> kernels) {
    // Rebuilding would interrupt whatever the user is typing.
    const auto sameParameter = [](const KernelParameter& first, const KernelParameter& second) {
        return first.name == second.name && first.kind == second.kind && first.type.spelling == second.type.spelling;
    };
    const auto sameKernel = [&sameParameter](const KernelSignature& first, const KernelSignature& second) {
        return first.name == second.name && std::ranges::equal(first.parameters, second.parameters, sameParameter);
    };
    if (std::ranges::equal(kernels, m_kernels, sameKernel)) {
        return;
    }
    m_kernels = std::move(kernels);
    if (m_definition.steps.empty() && !m_kernels.empty()) {
        const bool isUntouched = m_definition == m_untouched;
        appendProposal(m_definition, m_kernels.front());
        m_definition = withDefaults(m_definition, m_session->choices.settings());
        m_untouched = isUntouched ? m_definition : m_untouched;
    }
    rebuild();
}

bool LaunchForm::apply() {
    try {
        m_session->choices.reopen(experiment(), Settings());
    } catch (const Error& error) {
        complain(error.what());
        return false;
    }
    m_session->messages.attempt(
        [this] { m_documents->launch().keep(*m_session->choices.experiment()->definition, m_original); });
    accept();
    return true;
}

void LaunchForm::complain(const QString& message) {
    m_complaint->setText(message.section('\n', 0, 3).left(400));
    m_complaint->setVisible(!message.isEmpty());
}

} // namespace lanescope
