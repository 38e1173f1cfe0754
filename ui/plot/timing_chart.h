#pragma once

#include "ui/kit/controls/card.h"
#include "ui/model/session.h"

class QPushButton;
class QStackedWidget;

namespace lanescope {

class ChartView;

/// Device time for each pass, for the transfers and between launches. Where the run on show is too small to measure
/// more than overhead, they are those of a larger input. A click on a pass's bar goes to that pass.
class TimingChart : public Card {
public:
    explicit TimingChart(Session* session);

    /// Saves the chart of some timings with no window.
    static void save(const std::filesystem::path& path, const Timings& timings);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh();
    void showTimes(Measurement measurement, bool isOwnSize, bool isFinal);
    /// The pass on show that does what a measured one does: the same launch of the same kernel, or else its last.
    [[nodiscard]] std::optional<PassIndex> passOnShow(PassIndex measured) const;
    void plot();

    Session* m_session;
    QStackedWidget* m_pages;
    ChartView* m_view;
    QLabel* m_message;
    QLabel* m_method;
    QPushButton* m_save;
    std::optional<Measurement> m_shown;
    /// New times are on their way. The old ones fade, so that quick reruns do not flicker.
    bool m_awaiting = false;
    PassIndex m_plottedPass;
};

} // namespace lanescope
