#pragma once

#include "ui/kit/controls/picker.h"
#include "ui/model/session.h"

class QBoxLayout;

namespace lanescope {

/// "CPU · PoCL".
QString shortNameOf(const DeviceInfo& device);

/// Every device of every platform, with its limits.
class DevicePicker : public Picker {
public:
    DevicePicker(Session* session, Cursor* cursor);

private:
    void refresh();
    void showDevice();
    QWidget* makeRow(const DeviceInfo& device);

    Session* m_session;
    Cursor* m_cursor;
    QBoxLayout* m_rows;
    QPushButton* m_rescan;
};

} // namespace lanescope
