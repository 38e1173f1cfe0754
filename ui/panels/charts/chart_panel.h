#pragma once

#include "ui/model/session.h"
#include "ui/plot/study/study.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace lanescope {

class ChartView;
class ComparisonMenu;

/// Charts of the current experiment on inputs long enough to time. It has them measured only while it is in sight.
class ChartPanel : public QWidget {
public:
    explicit ChartPanel(Session* session);

    [[nodiscard]] ChartKind kind() const;
    [[nodiscard]] QWidget* tools() const { return m_tools; }
    /// Checked while the charts are to have more room. Whoever places the panel gives it.
    [[nodiscard]] QPushButton* enlargeButton() const { return m_enlarge; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void makeControls();
    const std::vector<Experiment>& lessons();
    std::optional<Parameter> sweptParameter();
    Gauges gauges();
    StudyReport study(const RunRequest& subject);
    void resume();
    void refresh();
    void showControls(const StudyReport& report, const std::optional<RunRequest>& subject);

    Session* m_session;
    /// The first measurement that the chart lacks.
    std::optional<BenchQuestion> m_wanted;
    std::vector<Experiment> m_lessons;
    bool m_cancelled = false;
    bool m_userChoseSize = false;
    /// The parameter and the value that the sweep found best.
    std::pair<std::string, std::string> m_best;

    ChartView* m_view;
    QLabel* m_note;
    QWidget* m_tools;
    QComboBox* m_kindChoice;
    QComboBox* m_sizeChoice;
    QComboBox* m_parameterChoice;
    ComparisonMenu* m_comparison;
    QPushButton* m_compare;
    QPushButton* m_adopt;
    QPushButton* m_stopOrGo;
    QPushButton* m_save;
    QPushButton* m_enlarge;
};

} // namespace lanescope
