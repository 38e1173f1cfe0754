#include "ui/panels/toolbar/host_form.h"

#include "ui/kit/controls/controls.h"
#include "ui/model/other_computer.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QSettings>

namespace lanescope {
namespace {

constexpr const char* destinationKey = "host/destination";
constexpr const char* launcherKey = "host/launcher";

} // namespace

HostForm::HostForm(Devices* devices)
    : m_devices(devices), m_destination(makeLineEdit("hostName", "Another computer")),
      m_launcher(makeLineEdit("hostLauncher", "Launcher")), m_button(makeButton({}, "hostButton")),
      m_news(makeParagraph()) {
    m_destination->setPlaceholderText("ada@gpu.example.edu, as for ssh");
    m_destination->setText(QSettings().value(destinationKey).toString());
    m_launcher->setPlaceholderText("If it needs one: srun --gres=gpu:1");
    m_launcher->setText(QSettings().value(launcherKey).toString());
    m_news->setObjectName("hostNews");
    m_news->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 6, 0, 0);
    int row = 0;
    for (QLineEdit* field : {m_destination, m_launcher}) {
        grid->addWidget(makeLabel(field->accessibleName(), "muted"), row, 0);
        grid->addWidget(field, row++, 1);
        connect(field, &QLineEdit::returnPressed, m_button, &QPushButton::click);
    }
    grid->addWidget(m_button, 0, 2);
    grid->addWidget(m_news, row, 0, 1, 3);

    connect(m_destination, &QLineEdit::textEdited, this, &HostForm::refresh);
    connect(m_button, &QPushButton::clicked, this, &HostForm::connectOrHangUp);
    connect(&devices->otherComputer(), &OtherComputer::changed, this, &HostForm::refresh);
    refresh();
}

void HostForm::connectOrHangUp() {
    if (OtherComputer& other = m_devices->otherComputer(); other.isConnected() || other.isConnecting()) {
        other.hangUp();
        return;
    }
    const QString destination = m_destination->text().trimmed();
    const QString launcher = m_launcher->text().trimmed();
    QSettings().setValue(destinationKey, destination);
    QSettings().setValue(launcherKey, launcher);
    m_devices->lookOn({destination.toStdString(), launcher.toStdString()});
}

void HostForm::refresh() {
    const OtherComputer& other = m_devices->otherComputer();
    const bool isInUse = other.isConnected() || other.isConnecting();
    if (isInUse) {
        m_destination->setText(toQt(other.host().destination));
        m_launcher->setText(toQt(other.host().launcher));
        m_launcher->setCursorPosition(0);
    }
    // A name that failed is most likely to be typed again, and it lost the keys when it was disabled.
    const bool hasFailed = !isInUse && !m_destination->isEnabled() && !other.news().empty();
    m_destination->setEnabled(!isInUse);
    if (hasFailed && isVisible()) {
        m_destination->setFocus();
    }
    m_launcher->setEnabled(!isInUse);
    m_button->setText(other.isConnected() ? "Disconnect" : isInUse ? "Cancel" : "Connect");
    m_button->setEnabled(!m_destination->text().trimmed().isEmpty());
    m_news->setText(toQt(other.news()) + (other.isConnecting() ? "…" : ""));
    m_news->setVisible(!other.news().empty());
    setRole(m_news, other.isConnecting() ? "muted" : "problem");
}

} // namespace lanescope
