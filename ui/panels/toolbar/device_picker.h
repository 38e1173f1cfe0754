#pragma once

#include "ui/kit/controls/picker.h"
#include "ui/model/choices.h"
#include "ui/model/cursor.h"
#include "ui/model/devices.h"

class QBoxLayout;
class QComboBox;
class QScrollArea;

namespace lanescope {

/// "CPU · PoCL", or "lab · CPU · lockstep".
QString shortNameOf(const DeviceInfo& device, Schedule schedule = Schedule::Device);

/// Every device of every platform, with its limits; the order to run in; and the way to those of another computer.
class DevicePicker : public Picker {
public:
    DevicePicker(Devices* devices, Choices* choices, Cursor* cursor);

protected:
    void preparePopup() override { refresh(); }

private:
    void refresh();
    void showDevice();
    QWidget* makeRow(const DeviceInfo& device);

    Devices* m_devices;
    Choices* m_choices;
    Cursor* m_cursor;
    QBoxLayout* m_rows;
    QScrollArea* m_list;
    QPushButton* m_rescan;
    QComboBox* m_schedule;
};

} // namespace lanescope
