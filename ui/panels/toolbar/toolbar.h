#pragma once

#include "ui/model/session.h"

#include <QFrame>

class QLabel;
class QMenu;

namespace lanescope {

/// The row of choices along the top: kernel, input, parameters and device, then the verdict.
class Toolbar : public QFrame {
    Q_OBJECT

public:
    struct Commands {
        QMenu* menu;
        QAction* openFile;
        QAction* openData;
        QAction* present;
    };

    Toolbar(Session* session, const Commands& commands);

signals:
    void verdictClicked();

protected:
    bool event(QEvent* event) override;

private:
    void fitLabels();

    /// The pickers speak for themselves, so their labels go first when room is short.
    std::vector<QLabel*> m_optionalLabels;
    QWidget* m_verdict = nullptr;
};

} // namespace lanescope
