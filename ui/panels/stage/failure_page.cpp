#include "ui/panels/stage/failure_page.h"

#include "core/program/unsupported.h"
#include "ui/kit/controls/controls.h"
#include "ui/model/other_computer.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>

namespace lanescope {
namespace {

/// A driver's build log can be endless.
constexpr qsizetype longestFailureMessage = 4000;

QString headlineOf(const RunFailure& failure) {
    switch (failure.cause) {
    case RunFailure::Cause::BadSource:
        return usesUnsupported(failure.diagnostics) ? "Lanescope does not support what this kernel uses"
                                                    : "The kernel does not compile";
    case RunFailure::Cause::Device:
        return "The device could not run this";
    case RunFailure::Cause::NoDevice:
        return "No device to run on";
    case RunFailure::Cause::Link:
        return "The other computer is out of reach";
    case RunFailure::Cause::Withdrawn:
        return "Cancelled";
    case RunFailure::Cause::BadInput:
        break;
    }
    if (!failure.columns.empty()) {
        return "Which column?";
    }
    return failure.otherLesson.empty() ? "This cannot run as it is" : "The input has outgrown one work-group";
}

} // namespace

FailurePage::FailurePage(Choices* choices, Devices* devices, Runs* runs)
    : m_choices(choices), m_devices(devices), m_runs(runs), m_headline(makeParagraph({}, "headline")),
      m_message(makeParagraph()), m_actions(new QHBoxLayout) {
    m_message->setObjectName("failure");
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(56, 20, 56, 20);
    column->setSpacing(12);
    column->addStretch(2);
    column->addWidget(m_headline);
    column->addWidget(m_message);
    column->addLayout(m_actions);
    column->addStretch(3);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(0, 0, 0, 0);
    QScrollArea* page = makeScrollingPage(column);
    page->setAccessibleName("Why there is no picture");
    outer->addWidget(page);
}

void FailurePage::describe(const RunFailure& failure) {
    const bool cancelled = failure.cause == RunFailure::Cause::Withdrawn;
    const QString message = cancelled ? "Change any choice above, or run it again." : toQt(failure.message);
    m_headline->setText(m_choices->isReplay() && !cancelled ? "This recording cannot be opened" : headlineOf(failure));
    m_message->setText(message.size() > longestFailureMessage ? message.left(longestFailureMessage) + "…" : message);
    setRole(m_message, failure.cause == RunFailure::Cause::BadSource ? "code" : "");
    clearLayout(m_actions);
    offerWaysOn(failure);
    m_actions->addStretch();
}

void FailurePage::offerWaysOn(const RunFailure& failure) {
    if (failure.cause == RunFailure::Cause::NoDevice) {
        if (const OtherComputer& other = m_devices->otherComputer(); failure.message == other.news()) {
            offer("Connect again", "connectAgain", [this, host = other.host()] {
                m_devices->lookOn(host);
                m_runs->rerun();
            });
        }
        offer(m_devices->scan().devices.empty() ? "Look again" : "Use the default device", "lookAgain",
              [this] { m_devices->look(); });
        return;
    }
    const std::optional<Experiment>& experiment = m_choices->experiment();
    if (!experiment) {
        return;
    }
    if (!failure.columns.empty()) {
        offerColumns(failure.columns);
        return;
    }
    const auto error = std::ranges::find_if(failure.diagnostics, [&experiment](const Diagnostic& diagnostic) {
        return diagnostic.isError &&
               std::ranges::count(experiment->sources, diagnostic.fileName, &SourceFile::name) > 0;
    });
    if (error != failure.diagnostics.end()) {
        offer("Edit line " + QString::number(error->line), "editError",
              [this, error = *error] { emit editRequested(toQt(error.fileName), static_cast<int>(error.line)); });
    }
    if (std::ranges::any_of(m_choices->parameters(), [&failure](const Parameter& parameter) {
            return parameter.name == "type" && std::ranges::count(parameter.choices, failure.roomierType) > 0;
        })) {
        offer("Use " + toQt(failure.roomierType), "roomierType",
              [this, type = failure.roomierType] { m_choices->setParameter("type", type); });
    }
    if (!failure.otherLesson.empty()) {
        offer("Open " + toQt(failure.otherLesson), "otherLesson",
              [this, id = failure.otherLesson] { m_choices->open(id); });
    } else {
        offer("Run again", "runAgain", [this] { m_runs->rerun(); });
    }
    if (m_choices->settings() != Settings()) {
        offer("Back to the defaults", "resetSettings", [this] { m_choices->resetSettings(); });
    }
    if ((experiment->origin == Origin::Experiment || experiment->origin == Origin::BareKernel) &&
        failure.cause != RunFailure::Cause::Withdrawn) {
        offer("Set up the launch…", "setUp", [this] { emit formRequested(); });
    }
}

void FailurePage::offerColumns(const std::vector<std::string>& columns) {
    QComboBox* choice = makeComboBox("failureColumn", "Column");
    choice->setPlaceholderText("Choose a column");
    choice->setMinimumContentsLength(16);
    for (const std::string& column : columns) {
        choice->addItem(toQt(column));
    }
    connect(choice, &QComboBox::activated, this,
            [this, columns](int chosen) { m_choices->setInputColumn(columns[chosen]); });
    m_actions->addWidget(choice);
}

void FailurePage::offer(const QString& text, const char* name, const std::function<void()>& action) {
    QPushButton* button = makeButton(text, name, m_actions->isEmpty() ? "primary" : "");
    connect(button, &QPushButton::clicked, this, action);
    m_actions->addWidget(button);
}

} // namespace lanescope
