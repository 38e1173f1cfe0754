#pragma once

#include "ui/model/session.h"

#include <QFrame>

namespace lanescope {

class Picker;

/// What the pointer can do while presenting. It goes out of sight once the pointer rests.
class PresenterBar : public QFrame {
public:
    struct Commands {
        QAction* openFile = nullptr;
        std::function<void()> nextOverlay;
        std::function<void()> toggleCharts;
        std::function<void()> togglePredicting;
        std::function<void()> leave;
    };

    PresenterBar(Session* session, const Commands& commands, QWidget* parent);

    void wake();
    void openPicker();

private:
    Picker* m_picker;
    QTimer m_rest;
};

} // namespace lanescope
