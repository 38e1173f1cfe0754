#pragma once

#include "ui/controls/picker.h"
#include "ui/session/session.h"

class QBoxLayout;

namespace lanescope {

/// Every device of every platform, with its limits.
class DevicePicker : public Picker {
public:
    explicit DevicePicker(Session* session);

private:
    void refresh();
    QWidget* makeRow(const DeviceInfo& device);

    Session* m_session;
    QBoxLayout* m_rows;
    QPushButton* m_rescan;
};

} // namespace lanescope
