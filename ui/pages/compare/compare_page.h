#pragma once

#include "ui/pages/compare/comparison.h"

#include <QWidget>

class QLabel;

namespace lanescope {

class BufferGrid;
class DifferenceMarks;

/// Two runs side by side under one transport. The left one is the window's own.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    ComparePage(Session* session, Comparison::Kind kind);
    ~ComparePage() override;

    [[nodiscard]] Comparison& comparison() { return m_comparison; }

signals:
    void finished();

private:
    QWidget* makeFirstTitle();
    QWidget* makeSecondPicker();
    QWidget* makeSummary();
    void restartMarks();
    void summarize();
    [[nodiscard]] QString compareResults();
    [[nodiscard]] QString compareCells();

    Session* m_session;
    Cursor* m_cursor;

    Comparison m_comparison;
    QLabel* m_summary;
    BufferGrid* m_buffers;
    std::vector<DifferenceMarks*> m_marks;
    /// The pass that the summary is of. Comparing large buffers is too slow for every step.
    std::optional<PassIndex> m_summarized;
};

} // namespace lanescope
