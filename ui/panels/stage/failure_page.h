#pragma once

#include "ui/model/session.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace lanescope {

/// Says why nothing ran, and offers the ways on.
class FailurePage : public QWidget {
    Q_OBJECT

public:
    explicit FailurePage(Session* session);

    void describe(const RunFailure& failure);

signals:
    void editRequested(const QString& fileName, int line);
    void formRequested();

private:
    void offerWaysOn(const RunFailure& failure);
    void offerColumns(const std::vector<std::string>& columns);
    void offer(const QString& text, const char* name, const std::function<void()>& action);

    Session* m_session;
    QLabel* m_headline;
    QLabel* m_message;
    QBoxLayout* m_actions;
};

} // namespace lanescope
