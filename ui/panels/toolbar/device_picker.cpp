#include "ui/panels/toolbar/device_picker.h"

#include "core/base/files.h"
#include "core/program/schedule_words.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/row_button.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/toolbar/host_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>

namespace lanescope {
namespace {

constexpr int popupWidth = 500;
constexpr int heightBesideList = 300;

QString limitsOf(const DeviceInfo& device) {
    return QString("%1 · groups of up to %2 · %3 local memory\n%4 global memory, %5 in one buffer · %6 sub-groups")
        .arg(counted(device.computeUnits, "compute unit"), groupedNumber(device.maxGroupSize),
             toQt(formatBytes(device.localMemoryBytes)), toQt(formatBytes(device.globalMemoryBytes)),
             toQt(formatBytes(device.maxBufferBytes)), device.hasSubGroups ? "native" : "emulated");
}

QString kindOf(const DeviceInfo& device) {
    if (device.type == "GPU") {
        return "GPU · " + toQt(device.name);
    }
    const QString platform = device.platform == "Portable Computing Language" ? "PoCL" : toQt(device.platform);
    return device.type == "CPU" ? "CPU · " + platform : platform;
}

} // namespace

QString shortNameOf(const DeviceInfo& device, Schedule schedule) {
    const QString kind =
        schedule == Schedule::Device ? kindOf(device) : toQt(device.type) + " · " + toQt(wordsOf(schedule).name);
    // The computer comes first, since the end may be elided.
    const QString computer = toQt(device.host).section('@', -1).section('/', -1);
    return computer.isEmpty() ? kind : computer + " · " + kind;
}

DevicePicker::DevicePicker(Devices* devices, Choices* choices, Cursor* cursor)
    : Picker("Device", 200), m_devices(devices), m_choices(choices), m_cursor(cursor), m_rows(new QVBoxLayout),
      m_list(makeScrollingPage(m_rows)), m_rescan(makeButton({}, "rescan")),
      m_schedule(makeComboBox("schedule", "Schedule")) {
    setObjectName("devicePicker");
    auto* column = new QVBoxLayout(popup());
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(m_list);
    auto* footer = new QHBoxLayout;
    footer->addWidget(makeLabel("Run", "muted"));
    footer->addWidget(m_schedule);
    footer->addStretch();
    footer->addWidget(m_rescan);
    column->addLayout(footer);
    for (const ScheduleWords& words : scheduleWords) {
        m_schedule->addItem(toQt(words.manner));
    }
    m_schedule->setToolTip("OpenCL allows each of these orders, so a correct kernel is correct in all of them");
    connect(m_schedule, &QComboBox::activated, this, [this](int index) {
        popup()->hide();
        m_choices->setSchedule(scheduleWords.at(static_cast<std::size_t>(index)).schedule);
    });
    auto* host = new HostForm(devices);
    column->addWidget(makeFrame("rule"));
    column->addWidget(host);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_rows->setContentsMargins(0, 0, 0, 0);
    m_rows->setSpacing(4);
    connect(m_rescan, &QPushButton::clicked, devices, [devices] { devices->look(); });
    connect(devices, &Devices::changed, this, &DevicePicker::refresh);
    connect(choices, &Choices::changed, this, &DevicePicker::showDevice);
    connect(cursor, &Cursor::recordingChanged, this, &DevicePicker::showDevice);
    followTheme(this, [this](const Theme&) { refresh(); });
}

void DevicePicker::showDevice() {
    setEnabled(!m_choices->isReplay());
    const std::shared_ptr<const Recording>& recording = m_cursor->recording();
    const Schedule schedule =
        m_choices->settings().schedule.value_or(recording ? recording->plan.source.schedule : Schedule::Device);
    m_schedule->setCurrentIndex(static_cast<int>(schedule));
    if (m_choices->isReplay()) {
        setValueText(recording ? shortNameOf(recording->device, schedule) : "As recorded");
    } else if (const std::optional<DeviceInfo>& device = m_devices->current()) {
        setValueText(shortNameOf(*device, schedule));
    } else {
        setValueText(m_devices->isScanning() ? "Looking…" : "No device");
    }
}

void DevicePicker::refresh() {
    const DeviceScan& scan = m_devices->scan();
    const bool scanning = m_devices->isScanning();
    showDevice();
    m_rescan->setText(scanning ? "Looking…" : "Look again");
    m_rescan->setEnabled(!scanning);

    clearLayout(m_rows);
    for (const DeviceInfo& device : scan.devices) {
        m_rows->addWidget(makeRow(device));
    }
    if (scan.devices.empty() && !scanning) {
        m_rows->addWidget(makeParagraph(toQt(installAdvice())));
    }
    for (const std::string& problem : scan.problems) {
        m_rows->addWidget(makeParagraph(toQt(problem), "problem"));
    }
    // A server may have more devices than the window has room for.
    const int listWidth = themeOf(this).scaled(popupWidth);
    const int room = std::max(window()->height() - themeOf(this).scaled(heightBesideList), listWidth / 3);
    for (int row = 0; row < m_rows->count(); ++row) {
        m_rows->itemAt(row)->widget()->show();
    }
    m_list->setFixedSize(listWidth, std::clamp(m_rows->totalHeightForWidth(listWidth), 0, room));
}

QWidget* DevicePicker::makeRow(const DeviceInfo& device) {
    auto* row = new RowButton(toQt(fullNameOf(device)));
    row->setObjectName("device");
    row->setChosen(m_devices->current() == device);
    row->addLine(toQt(fullNameOf(device)), "title");
    row->addLine(QString("%1 · %2 %3 · OpenCL %4.%5")
                     .arg(toQt(device.type), toQt(device.platform), toQt(device.driverVersion),
                          QString::number(device.openClVersion / 100), QString::number(device.openClVersion / 10 % 10)),
                 "muted");
    row->addLine(limitsOf(device), "muted");
    connect(row, &QAbstractButton::clicked, this, [this, device] {
        popup()->hide();
        if (m_devices->current() != device) {
            m_devices->select(device);
        }
    });
    return row;
}

} // namespace lanescope
