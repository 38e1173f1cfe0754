#pragma once

#include "ui/pages/compare/comparison.h"
#include "ui/pages/compare/pace.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedWidget;

namespace lanescope {

class BufferGrid;
class DifferenceMarks;
class SlideView;

/// Two runs side by side under one transport. The left one is the window's own.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    ComparePage(Session* session, Comparison::Kind kind);
    ~ComparePage() override;

    [[nodiscard]] Comparison& comparison() { return m_comparison; }

signals:
    void finished();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeFirstTitle();
    QWidget* makeSecondPicker();
    QWidget* makeSummary();
    void restartMarks();
    void compareLines();
    void summarize();
    [[nodiscard]] QString compareResults();
    [[nodiscard]] QString compareCells();

    Session* m_session;
    Cursor* m_cursor;

    Comparison m_comparison;
    Pace m_pace;
    QStackedWidget* m_pages;
    SlideView* m_lines;
    QPushButton* m_showLines;
    QLabel* m_summary;
    BufferGrid* m_buffers;
    std::vector<DifferenceMarks*> m_marks;
    /// The pass that the summary is of. Comparing large buffers is too slow for every step.
    std::optional<PassIndex> m_summarized;
};

} // namespace lanescope
