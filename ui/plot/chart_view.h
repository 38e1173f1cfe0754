#pragma once

#include "ui/plot/chart.h"

#include <QWidget>

namespace lanescope {

struct Theme;

/// From the painter's origin, as shapes and text. Only on the interface thread.
void paintChart(QPainter& painter, QSize size, const Chart& chart, const Theme& theme);

/// Draws a Chart in the window's theme.
class ChartView : public QWidget {
public:
    /// `name` is its object name.
    explicit ChartView(const QString& name);

    [[nodiscard]] const Chart& chart() const { return m_chart; }
    void setChart(Chart chart);

    /// Gives what a click on a bar's row does, or nothing.
    using BarAction = std::function<std::function<void()>(std::size_t row)>;
    void setBarAction(BarAction action) { m_barAction = std::move(action); }

    [[nodiscard]] QPushButton* makeSaveButton(const QString& fileName);
    /// For a view that is not on screen.
    void save(const std::filesystem::path& path, QSize size);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void replot();
    [[nodiscard]] std::function<void()> actionAt(double y) const;

    QCustomPlot* m_plot;
    Chart m_chart;
    BarAction m_barAction;
};

} // namespace lanescope
