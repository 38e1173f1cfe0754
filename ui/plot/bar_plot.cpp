#include "ui/kit/controls/duration_text.h"
#include "ui/plot/plotting.h"

#include <qcustomplot.h>

namespace lanescope {
namespace {

constexpr double largestBarText = 13;
constexpr double smallestBarText = 11;
/// With few bars in a tall card, the rows stay together.
constexpr double tallestBarRow = 64;
/// Times the longest of the other bars.
constexpr double longestUnbroken = 2;
/// In pixels.
constexpr int sideMargin = 16;
constexpr int textGap = 10;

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

QString figureText(const ChartBar& bar, bool withRemark) {
    if (!bar.time) {
        return bar.remark.isEmpty() ? "…" : bar.remark;
    }
    return formatMicroseconds(bar.time->median) + (bar.remark.isEmpty() || !withRemark ? "" : " · " + bar.remark);
}

/// The time that a bar of full length stands for.
double scaleOf(const std::vector<ChartBar>& bars) {
    double longest = 1e-3;
    for (const ChartBar& bar : bars) {
        // A noisy quartile runs off the edge rather than squash every bar.
        if (bar.time && !bar.mayBreak) {
            longest = std::max(longest, std::min(bar.time->high, 1.4 * bar.time->median));
        }
    }
    for (const ChartBar& bar : bars) {
        if (bar.time && bar.mayBreak) {
            longest = std::clamp(bar.time->median, longest, longestUnbroken * longest);
        }
    }
    return longest;
}

/// Across, the plot's coordinates are pixels, and down they are rows.
class BarPlotter {
public:
    BarPlotter(QCustomPlot& plot, const Chart& chart, const Theme& theme)
        : m_plot(plot), m_chart(chart), m_theme(theme) {
        const std::vector<ChartBar>& bars = chart.columns.front().bars;
        const int top = chart.columns.front().heading.isEmpty() ? 0 : theme.scaled(smallestBarText + 5);
        const double height = std::max(plot.height() - top, 1);
        const double rows = std::max(static_cast<double>(bars.size()), height / theme.scaled(tallestBarRow));
        const double size =
            std::clamp(std::floor(height / rows / theme.textScale) - 3, smallestBarText, largestBarText);
        const auto apart = static_cast<std::size_t>(std::ceil(theme.scaled(size + 1) * rows / height));
        m_font = theme.font(size);
        m_labelled = rowsToLabel(bars, apart);
        plot.axisRect()->setMargins({0, top, 0, 0});
        const double margin = 0.6 * static_cast<double>(apart);
        plot.yAxis->setRangeReversed(true);
        plot.yAxis->setRange(-margin, rows - 1 + margin);
        plot.xAxis->setRange(0, plot.width());
    }

    void plot() {
        const double left = plotNames() + textGap;
        const double pitch = (m_plot.width() - left) / static_cast<double>(m_chart.columns.size());
        for (std::size_t column = 0; column < m_chart.columns.size(); ++column) {
            plotColumn(m_chart.columns[column], left + pitch * static_cast<double>(column), pitch - sideMargin);
        }
    }

private:
    [[nodiscard]] int widthOf(const QString& text) const { return QFontMetrics(m_font).horizontalAdvance(text); }

    [[nodiscard]] QString elided(const QString& text, double width) const {
        return QFontMetrics(m_font).elidedText(text, Qt::ElideRight, static_cast<int>(width));
    }

    QCPItemText* write(const QString& text, QPointF place, Qt::Alignment side, const QColor& colour) {
        auto* item = new QCPItemText(&m_plot);
        item->setClipToAxisRect(false);
        item->position->setCoords(place);
        item->setPositionAlignment(side | Qt::AlignVCenter);
        item->setText(text);
        item->setFont(m_font);
        item->setColor(m_chart.isFaded ? m_theme.border : colour);
        return item;
    }

    void stroke(QPointF from, QPointF to, const QPen& pen) {
        auto* line = new QCPItemLine(&m_plot);
        line->start->setCoords(from);
        line->end->setCoords(to);
        line->setPen(pen);
    }

    /// Gives where they end.
    double plotNames() {
        const std::vector<ChartBar>& bars = m_chart.columns.front().bars;
        int width = 0;
        for (const std::size_t row : m_labelled) {
            width = std::max(width, widthOf(bars[row].label) + 1);
        }
        width = std::min(width, m_plot.width() * 2 / (4 + static_cast<int>(m_chart.columns.size())));
        for (const std::size_t row : m_labelled) {
            write(elided(bars[row].label, width), QPointF(sideMargin + width, static_cast<double>(row)), Qt::AlignRight,
                  m_theme.mutedText);
        }
        return sideMargin + width;
    }

    void plotColumn(const ChartColumn& column, double left, double width) {
        const auto figureWidth = [&](bool withRemarks) {
            int widest = 0;
            for (const std::size_t row : m_labelled) {
                widest =
                    std::max(widest, column.bars[row].time ? widthOf(figureText(column.bars[row], withRemarks)) : 0);
            }
            return widest + textGap;
        };
        const bool withRemarks = figureWidth(true) < 0.7 * width;
        const double length = std::max(width - figureWidth(withRemarks), 0.0);
        const double scale = scaleOf(column.bars);
        for (std::size_t row = 0; row < column.bars.size(); ++row) {
            plotBar(column.bars[row], QPointF(left, static_cast<double>(row)), length, scale);
        }
        for (const std::size_t row : m_labelled) {
            const ChartBar& bar = column.bars[row];
            const double indent = bar.time ? length + textGap : 0;
            write(elided(figureText(bar, withRemarks), width - indent + textGap),
                  QPointF(left + indent, static_cast<double>(row)), Qt::AlignLeft,
                  bar.time ? m_theme.text : m_theme.mutedText);
        }
        QCPItemText* heading = write(elided(column.heading, width), {left, 0}, Qt::AlignLeft, m_theme.text);
        heading->position->setTypeY(QCPItemPosition::ptAbsolute);
        heading->position->setCoords(left, m_theme.scaled(smallestBarText + 5) / 2.0);
        heading->setFont(m_theme.font(smallestBarText, QFont::DemiBold));
    }

    void plotBar(const ChartBar& bar, QPointF start, double length, double scale) {
        if (!bar.time) {
            return;
        }
        const auto at = [&](double time, double down) {
            return start + QPointF(length * std::min(time / scale, 1.0), down);
        };
        auto* box = new QCPItemRect(&m_plot);
        box->topLeft->setCoords(at(0, -0.34));
        box->bottomRight->setCoords(at(std::max(bar.time->median, scale / std::max(length, 1.0)), 0.34));
        box->setPen(Qt::NoPen);
        box->setBrush(m_chart.isFaded ? m_theme.border : colourOf(bar.role, m_theme));
        if (bar.time->low != bar.time->high && !m_chart.isFaded) {
            stroke(at(bar.time->low, 0), at(bar.time->high, 0), QPen(m_theme.text, 1.4));
        }
        // Two slanted cuts say that a bar is longer than it is drawn.
        for (const double place : bar.time->median > scale ? std::vector{0.78, 0.83} : std::vector<double>()) {
            stroke(at(place * scale, 0.42), at((place + 0.035) * scale, -0.42), QPen(m_theme.card, 3));
        }
    }

    QCustomPlot& m_plot;
    const Chart& m_chart;
    const Theme& m_theme;
    QFont m_font;
    std::vector<std::size_t> m_labelled;
};

} // namespace

void plotBars(QCustomPlot& plot, const Chart& chart, const Theme& theme) {
    BarPlotter(plot, chart, theme).plot();
}

} // namespace lanescope
