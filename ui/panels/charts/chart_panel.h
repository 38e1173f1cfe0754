#pragma once

#include "ui/model/session.h"
#include "ui/panels/charts/study.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace lanescope {

class ChartView;
class ComparisonMenu;

/// Charts of the current experiment on inputs long enough to time. It measures only while it is in sight and the
/// session is idle.
class ChartPanel : public QWidget {
public:
    explicit ChartPanel(Session* session);

    [[nodiscard]] QWidget* tools() const { return m_tools; }
    /// Checked while the charts are to have more room. Whoever places the panel gives it.
    [[nodiscard]] QPushButton* enlargeButton() const { return m_enlarge; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class Kind : std::uint8_t { Bandwidth, Time, Ladder, Sweep, Passes };

    void makeControls();
    [[nodiscard]] Kind kind() const;
    [[nodiscard]] QString obstacle() const;
    const std::vector<Experiment>& lessons();
    std::optional<Parameter> sweptParameter();
    StudyReport study();
    void resume();
    void refresh();
    void showControls(const StudyReport& report);

    Session* m_session;
    Bench m_bench;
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
