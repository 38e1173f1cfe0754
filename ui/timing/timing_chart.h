#pragma once

#include "ui/controls/card.h"
#include "ui/cursor/cursor.h"
#include "ui/export/chart_export.h"

class QCustomPlot;
class QStackedWidget;

namespace lanescope {

/// Device time for each pass and for the transfers. A click on a pass's bar goes to that pass.
class TimingChart : public Card {
public:
    explicit TimingChart(Cursor* cursor);

    /// New times are on their way. The old ones fade, so that quick reruns do not flicker.
    void await();
    void setTimings(const Timings& timings);
    void setUnavailable(const QString& why);

    /// Saves the chart of some timings with no window.
    static void save(const std::filesystem::path& path, const Timings& timings);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Bar {
        QString label;
        Duration duration;
        std::optional<PassIndex> pass;
    };

    [[nodiscard]] ChartTable table() const;
    void plot();
    void plotBar(std::size_t row);
    void labelRows();
    [[nodiscard]] std::optional<PassIndex> passAt(double y) const;

    Cursor* m_cursor;
    QStackedWidget* m_pages;
    QCustomPlot* m_plot;
    QLabel* m_message;
    QLabel* m_method;
    std::vector<Bar> m_bars;
    bool m_awaiting = false;
    PassIndex m_plottedPass;
};

} // namespace lanescope
