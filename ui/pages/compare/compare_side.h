#pragma once

#include "ui/model/runs.h"

#include <QFrame>

class QLabel;
class QStackedWidget;

namespace lanescope {

class DiagramView;

/// One run of a comparison: its title and verdict, its diagram, and its counts and time.
class CompareSide : public QFrame {
public:
    /// `title` names the run, or picks it.
    CompareSide(Runs* runs, Timing* timing, Cursor* cursor, QWidget* title);

    [[nodiscard]] DiagramView* diagram() const { return m_diagram; }

private:
    QLayout* makeFigures();
    void showState();
    void showCounts();
    void showTime();

    Runs* m_runs;
    Timing* m_timing;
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
