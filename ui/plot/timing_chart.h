#pragma once

#include "ui/kit/controls/card.h"
#include "ui/model/cursor.h"

class QPushButton;
class QStackedWidget;

namespace lanescope {

class ChartView;
class Timing;

/// Device time for each pass, for the transfers and between launches. A click on a pass's bar goes to that pass.
class TimingChart : public Card {
public:
    TimingChart(Cursor* cursor, const Timing* timing);

    /// Saves the chart of some timings with no window.
    static void save(const std::filesystem::path& path, const Timings& timings);

private:
    /// New times are on their way. The old ones fade, so that quick reruns do not flicker.
    void await();
    void setTimings(const Timings& timings);
    void setUnavailable(const QString& why);
    void plot();

    Cursor* m_cursor;
    QStackedWidget* m_pages;
    ChartView* m_view;
    QLabel* m_message;
    QLabel* m_method;
    QPushButton* m_save;
    std::optional<Timings> m_timings;
    bool m_awaiting = false;
    PassIndex m_plottedPass;
};

} // namespace lanescope
