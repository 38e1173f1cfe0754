#pragma once

#include "core/experiment/experiment.h"
#include "ui/model/cursor.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;
class QScrollArea;

namespace lanescope {

/// What there is to say about this run, then the lesson's explanation.
class ExplanationPanel : public QWidget {
    Q_OBJECT

public:
    explicit ExplanationPanel(Cursor* cursor);

    [[nodiscard]] QWidget* tools() const { return m_tools; }
    void setExperiment(const Experiment& experiment);

signals:
    /// A link or the twin's button was followed.
    void lessonRequested(const QString& id);

private:
    void showRemarks();
    void showExplanation();

    Cursor* m_cursor;
    QBoxLayout* m_remarks;
    QLabel* m_text;
    QScrollArea* m_page;
    QWidget* m_tools;
    QPushButton* m_twinButton;
    QString m_markdown;
    QString m_twin;
};

} // namespace lanescope
