#include "ui/kit/controls/duration_text.h"
#include "ui/plot/plotting.h"

#include <qcustomplot.h>

namespace lanescope {
namespace {

constexpr double largestBarText = 13;
constexpr double smallestBarText = 11;
/// With few bars in a tall card, the rows stay together.
constexpr double tallestBarRow = 38;
/// Times the longest of the other bars.
constexpr double longestUnbroken = 2;

/// Two slanted cuts say that a bar is longer than it is drawn.
void breakBar(QCustomPlot& plot, double row, double length, const Theme& theme) {
    for (const double place : {0.78, 0.83}) {
        auto* cut = new QCPItemLine(&plot);
        cut->start->setCoords(place * length, row + 0.42);
        cut->end->setCoords((place + 0.035) * length, row - 0.42);
        cut->setPen(QPen(theme.card, 3));
    }
}

void plotBar(QCustomPlot& plot, double row, const Duration& time, const QColor& fill, const QPen& spreadPen) {
    auto* box = new QCPBars(plot.yAxis, plot.xAxis);
    box->addData(row, time.median);
    box->setWidth(0.68);
    box->setPen(Qt::NoPen);
    box->setBrush(fill);
    if (time.low == time.high) {
        return;
    }
    auto* spread = new QCPItemLine(&plot);
    spread->start->setCoords(time.low, row);
    spread->end->setCoords(time.high, row);
    spread->setPen(spreadPen);
}

/// Labels that would overlap are left out, but those of ordinary rows first.
std::vector<std::size_t> rowsToLabel(const std::vector<ChartBar>& bars, std::size_t apart) {
    std::vector<std::size_t> labelled;
    for (const ChartRole role : {ChartRole::Best, ChartRole::Current, ChartRole::Aside, ChartRole::Peer}) {
        for (std::size_t row = 0; row < bars.size(); ++row) {
            const auto isNear = [=](std::size_t other) { return std::max(row, other) - std::min(row, other) < apart; };
            if (bars[row].role == role && std::ranges::none_of(labelled, isNear)) {
                labelled.push_back(row);
            }
        }
    }
    return labelled;
}

QString figureText(const ChartBar& bar) {
    if (!bar.time) {
        return bar.remark.isEmpty() ? "…" : bar.remark;
    }
    return formatMicroseconds(bar.time->median) + (bar.remark.isEmpty() ? "" : " · " + bar.remark);
}

void labelBars(QCustomPlot& plot, const Chart& chart, const Theme& theme) {
    const double height = std::max(plot.height(), 1);
    const double rows = std::max(static_cast<double>(chart.bars.size()), height / theme.scaled(tallestBarRow));
    const double size = std::clamp(std::floor(height / rows / theme.textScale) - 3, smallestBarText, largestBarText);
    const auto apart = static_cast<std::size_t>(std::ceil(theme.scaled(size + 1) * rows / height));
    const QFont font = theme.font(size);
    const QFontMetrics metrics(font);
    QMargins margins;

    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    const auto figures = QSharedPointer<QCPAxisTickerText>::create();
    for (const std::size_t row : rowsToLabel(chart.bars, apart)) {
        const ChartBar& bar = chart.bars[row];
        const QString name = metrics.elidedText(bar.label, Qt::ElideRight, plot.width() * 2 / 5);
        names->addTick(static_cast<double>(row), name);
        margins = margins | QMargins(metrics.horizontalAdvance(name), 0, metrics.horizontalAdvance(figureText(bar)), 0);
        figures->addTick(static_cast<double>(row), figureText(bar));
    }
    plot.axisRect()->setMinimumMargins(margins + QMargins(26, 0, 26, 0));
    plot.yAxis->setTicker(names);
    plot.yAxis2->setTicker(figures);
    plot.yAxis->setTickLabelColor(chart.isFaded ? theme.border : theme.mutedText);
    plot.yAxis2->setTickLabelColor(chart.isFaded ? theme.border : theme.text);
    const double margin = 0.6 * static_cast<double>(apart);
    for (QCPAxis* axis : {plot.yAxis, plot.yAxis2}) {
        axis->setVisible(true);
        axis->setRangeReversed(true);
        axis->setTickLabelPadding(10);
        axis->setPadding(15);
        axis->setTickLabelFont(font);
        axis->setRange(-margin, rows - 1 + margin);
    }
}

} // namespace

void plotBars(QCustomPlot& plot, const Chart& chart, const Theme& theme) {
    double longest = 1e-3;
    for (std::size_t row = 0; row < chart.bars.size(); ++row) {
        const ChartBar& bar = chart.bars[row];
        if (!bar.time) {
            continue;
        }
        plotBar(plot, static_cast<double>(row), *bar.time, chart.isFaded ? theme.border : colourOf(bar.role, theme),
                chart.isFaded ? QPen(Qt::NoPen) : QPen(theme.text, 1.4));
        // A noisy quartile runs off the edge rather than squash every bar.
        if (!bar.mayBreak) {
            longest = std::max(longest, std::min(bar.time->high, 1.4 * bar.time->median));
        }
    }
    for (std::size_t row = 0; row < chart.bars.size(); ++row) {
        const ChartBar& bar = chart.bars[row];
        if (!bar.mayBreak || !bar.time) {
            continue;
        }
        longest = std::clamp(bar.time->median, longest, longestUnbroken * longest);
        if (bar.time->median > longest) {
            breakBar(plot, static_cast<double>(row), longest, theme);
        }
    }
    plot.xAxis->setRange(0, longest * 1.02);
    labelBars(plot, chart, theme);
}

} // namespace lanescope
