#pragma once

#include "ui/model/session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace lanescope {

/// Looks for a smaller input on which a faulty run still fails, and offers to run that.
class SmallerOffer : public QWidget {
public:
    SmallerOffer(Session* session, QWidget* parent);

private:
    void reset();
    void press();
    void say(const QString& text, const QString& action);

    Session* m_session;
    QLabel* m_text;
    QPushButton* m_button;
    std::optional<Settings> m_found;
    Job m_job;
};

} // namespace lanescope
