#pragma once

#include "ui/model/devices.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace lanescope {

/// Names another computer and connects to it. The name and the launcher are remembered, but only a click connects.
class HostForm : public QWidget {
public:
    explicit HostForm(Devices* devices);

private:
    void connectOrHangUp();
    void refresh();

    Devices* m_devices;
    QLineEdit* m_destination;
    QLineEdit* m_launcher;
    QPushButton* m_button;
    QLabel* m_news;
};

} // namespace lanescope
