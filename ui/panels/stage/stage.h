#pragma once

#include "ui/model/session.h"

#include <QFrame>

class QLabel;
class QStackedWidget;

namespace lanescope {

class FailurePage;

/// The big card. It holds the picture or the reason why there is none, with progress and problems on top.
class Stage : public QFrame {
    Q_OBJECT

public:
    Stage(Session* session, QWidget* picture);

signals:
    void editRequested(const QString& fileName, int line);
    void formRequested();

private:
    QWidget* makeProblemBanner();
    /// Stays until it is dismissed or the next run begins.
    void showProblem(const QString& message);
    void refresh();

    Runs* m_runs;
    Cursor* m_cursor;
    bool m_wasIdle = true;
    QStackedWidget* m_pages;
    QWidget* m_picture;
    FailurePage* m_failure;
    QWidget* m_veil;
    QLabel* m_problem;
    QWidget* m_problemBanner;
};

} // namespace lanescope
