#pragma once

#include "ui/model/session.h"

#include <QFrame>

class QLabel;
class QStackedWidget;

namespace lanescope {

class DiagramView;

/// One run of a comparison: its title and verdict, its diagram, and its counts and time.
class CompareSide : public QFrame {
public:
    /// `title` names the run, or picks it.
    CompareSide(Session* session, Cursor* cursor, QWidget* title);

    [[nodiscard]] DiagramView* diagram() const { return m_diagram; }

private:
    QLayout* makeFigures();
    void showState();
    void showCounts();
    void showTime();

    Session* m_session;
    Cursor* m_cursor;
    DiagramView* m_diagram;
    QStackedWidget* m_pages;
    QLabel* m_message;
    QLabel* m_verdict;
    QLabel* m_scope;
    std::vector<QLabel*> m_counts;
    QLabel* m_time = nullptr;
};

} // namespace lanescope
