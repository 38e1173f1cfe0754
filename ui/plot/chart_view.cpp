#include "ui/plot/chart_view.h"

#include "ui/kit/theme/widget_theme.h"
#include "ui/plot/plotting.h"

#include <QBoxLayout>

#include <qcustomplot.h>

namespace lanescope {

QColor colourOf(ChartRole role, const Theme& theme) {
    switch (role) {
    case ChartRole::Current:
        return theme.written;
    case ChartRole::Peer:
        return theme.read;
    case ChartRole::Best:
        return theme.verified;
    case ChartRole::Ceiling:
        return theme.text;
    case ChartRole::Aside:
        break;
    }
    return theme.faint;
}

ChartView::ChartView(const QString& name) : m_plot(new QCustomPlot) {
    setObjectName(name);
    m_plot->setFocusPolicy(Qt::NoFocus);
    // Otherwise each replot paints at once all of the window that is waiting to be painted.
    m_plot->setPlottingHint(QCP::phImmediateRefresh, false);
    m_plot->installEventFilter(this);
    m_plot->setMinimumSize(40, 20);
    m_plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* box = new QVBoxLayout(this);
    box->setContentsMargins(1, 0, 1, 0);
    box->addWidget(m_plot);
    followTheme(this, [this](const Theme&) { replot(); });
}

void ChartView::setChart(Chart chart) {
    m_chart = std::move(chart);
    replot();
}

QPushButton* ChartView::makeSaveButton(const QString& fileName) {
    return makeChartExportButton(m_plot, fileName, [this] { return tableOf(m_chart); });
}

void ChartView::save(const std::filesystem::path& path, QSize size) {
    m_plot->setFixedSize(size);
    m_plot->setViewport(m_plot->rect());
    replot();
    saveChart(path, *m_plot, tableOf(m_chart));
}

void ChartView::replot() {
    if (m_plot->size().isEmpty()) {
        return;
    }
    const Theme& theme = themeOf(this);
    m_plot->clearPlottables();
    m_plot->clearItems();
    m_plot->setBackground(theme.card);
    for (QCPAxis* axis : m_plot->axisRect()->axes()) {
        axis->setVisible(false);
        axis->setScaleType(QCPAxis::stLinear);
        axis->setRangeReversed(false);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setLabel({});
        axis->setTickLabelColor(theme.mutedText);
        axis->grid()->setVisible(false);
    }
    if (m_chart.lines.empty()) {
        plotBars(*m_plot, m_chart, theme);
    } else {
        plotLines(*m_plot, m_chart, theme);
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

std::function<void()> ChartView::actionAt(double y) const {
    const long row = std::lround(m_plot->yAxis->pixelToCoord(y));
    const bool isBar = m_barAction && !m_chart.isFaded && row >= 0 && row < std::ssize(m_chart.bars);
    return isBar ? m_barAction(row) : nullptr;
}

bool ChartView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        m_plot->setViewport(m_plot->rect());
        replot();
    }
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonPress) {
        const std::function<void()> action = actionAt(static_cast<QMouseEvent*>(event)->position().y());
        m_plot->setCursor(action ? Qt::PointingHandCursor : Qt::ArrowCursor);
        if (action && event->type() == QEvent::MouseButtonPress) {
            action();
        }
    }
    return false;
}

} // namespace lanescope
