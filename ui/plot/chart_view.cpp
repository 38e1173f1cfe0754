#include "ui/plot/chart_view.h"

#include "ui/kit/theme/widget_theme.h"
#include "ui/plot/plotting.h"

#include <QBoxLayout>
#include <QPicture>

#include <qcustomplot.h>

namespace lanescope {

namespace {

void plotChart(QCustomPlot& plot, const Chart& chart, const Theme& theme) {
    plot.clearPlottables();
    plot.clearItems();
    plot.setBackground(theme.card);
    plot.axisRect()->setAutoMargins(chart.lines.empty() ? QCP::msNone : QCP::msAll);
    for (QCPAxis* axis : plot.axisRect()->axes()) {
        axis->setVisible(false);
        axis->setScaleType(QCPAxis::stLinear);
        axis->setRangeReversed(false);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setLabel({});
        axis->setTickLabelColor(theme.mutedText);
        axis->grid()->setVisible(false);
    }
    if (!chart.lines.empty()) {
        plotLines(plot, chart, theme);
    } else if (!chart.columns.empty()) {
        plotBars(plot, chart, theme);
    }
}

} // namespace

void paintChart(QPainter& painter, QSize size, const Chart& chart, const Theme& theme) {
    QCustomPlot plot;
    plot.setFixedSize(size);
    plot.setViewport(plot.rect());
    plotChart(plot, chart, theme);
    QPicture picture;
    QCPPainter recorder(&picture);
    recorder.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    plot.toPainter(&recorder);
    recorder.end();
    // A picture is played at the size that it had on its own device.
    painter.save();
    painter.scale(static_cast<double>(picture.logicalDpiX()) / painter.device()->logicalDpiX(),
                  static_cast<double>(picture.logicalDpiY()) / painter.device()->logicalDpiY());
    painter.drawPicture(0, 0, picture);
    painter.restore();
}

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
    plotChart(*m_plot, m_chart, themeOf(this));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

std::function<void()> ChartView::actionAt(double y) const {
    const long row = std::lround(m_plot->yAxis->pixelToCoord(y));
    const bool isBar = m_barAction && !m_chart.columns.empty() && row >= 0 && row < std::ssize(m_chart.columns[0].bars);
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
