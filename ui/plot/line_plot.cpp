#include "ui/kit/controls/duration_text.h"
#include "ui/plot/plotting.h"

#include <qcustomplot.h>

namespace lanescope {
namespace {

constexpr double lineTextSize = 12;

/// Lines of one role differ in their dashes and markers, so that they read in greyscale.
void plotLine(QCustomPlot& plot, const ChartLine& line, std::size_t alikeBefore, const Theme& theme) {
    constexpr std::array dashes{Qt::SolidLine, Qt::DashDotLine, Qt::DashLine};
    constexpr std::array shapes{QCPScatterStyle::ssSquare, QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                QCPScatterStyle::ssTriangleInverted};
    const bool isPeer = line.role == ChartRole::Peer;
    const bool isCurrent = line.role == ChartRole::Current;
    const QColor colour = colourOf(line.role, theme);
    QCPGraph* graph = plot.addGraph();
    graph->setPen(QPen(colour, isCurrent ? 3 : 1.6,
                       line.role == ChartRole::Ceiling ? Qt::DashLine : dashes[alikeBefore % dashes.size()]));
    for (const ChartPoint& point : line.points) {
        graph->addData(point.size, point.value);
    }
    if (!isPeer && !isCurrent) {
        return;
    }
    for (const bool isOverhead : {false, true}) {
        QCPGraph* markers = plot.addGraph();
        markers->setLineStyle(QCPGraph::lsNone);
        markers->setScatterStyle({isPeer ? shapes[alikeBefore % shapes.size()] : QCPScatterStyle::ssCircle,
                                  QPen(colour, 1.4), QBrush(isOverhead ? theme.card : colour), isPeer ? 6.0 : 7.0});
        for (const ChartPoint& point : line.points) {
            if (point.isOverhead == isOverhead) {
                markers->addData(point.size, point.value);
            }
        }
    }
}

void setSizeAxis(QCustomPlot& plot, const Chart& chart, const Theme& theme) {
    const auto [first, last] = chart.sizes;
    const bool isRoofline = chart.unit == Chart::Unit::GopPerSecond;
    const bool isRoomy = plot.width() > theme.scaled(36) * (std::log2(last / first) / 2 + 7);
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    for (int power = static_cast<int>(std::floor(std::log2(last) / 2)); std::pow(4, power) >= first;
         power -= isRoomy || isRoofline ? 1 : 2) {
        const QString whole = formatSize(static_cast<std::size_t>(std::pow(4, std::abs(power))));
        ticks->addTick(std::pow(4, power), power < 0 ? "1/" + whole : whole);
    }
    plot.xAxis->setTicker(ticks);
    plot.xAxis->setScaleType(QCPAxis::stLogarithmic);
    const double margin = isRoofline ? 1 : 1.3;
    plot.xAxis->setRange(first / margin, last * margin);
    plot.xAxis->setPadding(2);
    if (plot.height() > theme.scaled(260)) {
        plot.xAxis->setLabel(isRoofline ? "operations for each byte" : "elements");
    }
}

QString decadeText(Chart::Unit unit, double value) {
    if (unit == Chart::Unit::Microseconds) {
        return formatMicroseconds(value).replace(".0 ", " ");
    }
    const QString rate = unit == Chart::Unit::GbPerSecond ? "B/s" : "op/s";
    return value >= 1000 ? QString::number(value / 1000) + " T" + rate
           : value >= 1  ? QString::number(value) + " G" + rate
                         : QString::number(value * 1000) + " M" + rate;
}

void setValueAxis(QCustomPlot& plot, const Chart& chart, const Theme& theme) {
    double least = std::numeric_limits<double>::infinity();
    double most = 0;
    for (const ChartLine& line : chart.lines) {
        for (const ChartPoint& point : line.points) {
            // A copy of a few bytes takes no time worth showing.
            least = line.role == ChartRole::Ceiling || point.value <= 0 ? least : std::min(least, point.value);
            most = std::max(most, point.value);
        }
    }
    most = most > 0 ? most : 1;
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    const int fitting = std::max(2, plot.height() / theme.scaled(40));
    // Devices differ too much to share a linear axis.
    if (chart.unit != Chart::Unit::GbPerSecond ||
        std::ranges::count(chart.lines, ChartRole::Ceiling, &ChartLine::role) > 1) {
        const int lowest = static_cast<int>(std::floor(std::log10(std::min(least, most) / 1.2)));
        const int highest = static_cast<int>(std::ceil(std::log10(most * 1.5)));
        for (int power = lowest; power <= highest; power += 1 + (highest - lowest) / (2 * fitting)) {
            ticks->addTick(std::pow(10, power), decadeText(chart.unit, std::pow(10, power)));
        }
        plot.yAxis->setScaleType(QCPAxis::stLogarithmic);
        plot.yAxis->setRange(0.99 * std::pow(10, lowest), 1.01 * std::pow(10, highest));
    } else {
        const double decade = std::pow(10, std::floor(std::log10(most / fitting)));
        const double rough = most / fitting / decade;
        const double step = decade * (rough > 5 ? 10 : rough > 2 ? 5 : 2);
        for (int tick = 0; tick * step <= most * 1.08; ++tick) {
            ticks->addTick(tick * step,
                           QString::number(tick * step) + ((tick + 1) * step > most * 1.08 ? " GB/s" : ""));
        }
        plot.yAxis->setRange(-0.025 * most, most * 1.08);
    }
    plot.yAxis->setTicker(ticks);
    plot.yAxis->setPadding(12);
    plot.yAxis->grid()->setVisible(true);
    plot.yAxis->grid()->setPen(QPen(theme.border, 1));
    plot.yAxis->grid()->setZeroLinePen(Qt::NoPen);
}

/// Each name stands in the right margin, as near the height of its line's end as the others allow. On a roofline, a
/// point's name stands beside it.
void nameLines(QCustomPlot& plot, const Chart& chart, const Theme& theme) {
    const QFontMetrics metrics(theme.font(lineTextSize, QFont::DemiBold));
    std::vector<const ChartLine*> named;
    int width = 0;
    for (const ChartLine& line : chart.lines) {
        width = std::max(width, std::min(metrics.horizontalAdvance(line.label) + 2, plot.width() / 3));
        if (!line.points.empty()) {
            named.push_back(&line);
        }
    }
    plot.axisRect()->setMinimumMargins({0, theme.scaled(10), width + 12, 0});
    plot.replot(QCustomPlot::rpQueuedRefresh);

    std::ranges::sort(named, std::greater(), [](const ChartLine* line) { return line->points.back().value; });
    const double pitch = metrics.height();
    double above = -pitch / 2;
    for (std::size_t place = 0; place < named.size(); ++place) {
        const ChartLine& line = *named[place];
        const double lowest = plot.axisRect()->bottom() - pitch * static_cast<double>(named.size() - 1 - place);
        above = std::max(above + pitch, std::min(plot.yAxis->coordToPixel(line.points.back().value), lowest));
        auto* name = new QCPItemText(&plot);
        name->setClipToAxisRect(false);
        name->position->setType(QCPItemPosition::ptAbsolute);
        const bool isLesson = line.role == ChartRole::Current || line.role == ChartRole::Peer;
        const bool isBeside = isLesson && chart.unit == Chart::Unit::GopPerSecond;
        name->position->setCoords(
            isBeside ? plot.xAxis->coordToPixel(line.points.back().size) + 8 : plot.axisRect()->right() + 5, above);
        name->setBrush(theme.card);
        name->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        name->setText(metrics.elidedText(line.label, Qt::ElideMiddle, width));
        name->setFont(theme.font(lineTextSize, isLesson ? QFont::DemiBold : QFont::Normal));
        name->setColor(isLesson ? colourOf(line.role, theme) : theme.mutedText);
    }
}

} // namespace

void plotLines(QCustomPlot& plot, const Chart& chart, const Theme& theme) {
    std::map<ChartRole, std::size_t> plotted;
    for (const ChartLine& line : chart.lines) {
        plotLine(plot, line, plotted[line.role]++, theme);
    }
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) {
        axis->setVisible(true);
        axis->setBasePen(QPen(theme.outline, 1));
        axis->setTickLabelPadding(5);
        axis->setTickLabelFont(theme.font(lineTextSize));
        axis->setLabelFont(theme.font(lineTextSize));
        axis->setLabelColor(theme.mutedText);
    }
    setSizeAxis(plot, chart, theme);
    setValueAxis(plot, chart, theme);
    nameLines(plot, chart, theme);
}

} // namespace lanescope
