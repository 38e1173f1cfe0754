#pragma once

#include "core/experiment/experiment.h"
#include "ui/controls/card.h"
#include "ui/cursor/cursor.h"

class QBoxLayout;
class QPushButton;
class QScrollArea;

namespace lanescope {

/// What there is to say about this run, then the lesson's explanation.
class ExplanationPanel : public Card {
    Q_OBJECT

public:
    explicit ExplanationPanel(Cursor* cursor);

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
    QPushButton* m_twinButton;
    QString m_markdown;
    QString m_twin;
};

} // namespace lanescope
