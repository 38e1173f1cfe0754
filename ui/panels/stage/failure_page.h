#pragma once

#include "ui/model/runs.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace lanescope {

/// Says why nothing ran, and offers the ways on.
class FailurePage : public QWidget {
    Q_OBJECT

public:
    explicit FailurePage(Choices* choices, Devices* devices, Runs* runs);

    void describe(const RunFailure& failure);

signals:
    void editRequested(const QString& fileName, int line);
    void formRequested();

private:
    void offerWaysOn(const RunFailure& failure);
    void offerColumns(const std::vector<std::string>& columns);
    void offer(const QString& text, const char* name, const std::function<void()>& action);

    Choices* m_choices;
    Devices* m_devices;
    Runs* m_runs;
    QLabel* m_headline;
    QLabel* m_message;
    QBoxLayout* m_actions;
};

} // namespace lanescope
