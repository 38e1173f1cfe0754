#include "ui/timing/timing_chart.h"

#include "ui/controls/controls.h"
#include "ui/controls/elided_label.h"
#include "ui/theme/widget_theme.h"

#include <QStackedWidget>

#include <qcustomplot.h>

namespace lanescope {
namespace {

constexpr double chartTextSize = 13;
/// With few bars in a tall card, the rows stay together.
constexpr double tallestChartRow = 32;
/// Thinner bars would vanish under their lines.
constexpr std::size_t mostBarsWithSpread = 14;

QString formatMicroseconds(double microseconds) {
    const auto withUnit = [](double amount, const char* unit) {
        return QString::number(amount, 'f', amount < 1 ? 2 : amount < 10 ? 1 : 0) + unit;
    };
    if (microseconds < 1e3)
        return withUnit(microseconds, " µs");
    return microseconds < 1e6 ? withUnit(microseconds / 1e3, " ms") : withUnit(microseconds / 1e6, " s");
}

} // namespace

TimingChart::TimingChart(Cursor* cursor)
    : Card("Device time per pass"), m_cursor(cursor), m_pages(new QStackedWidget), m_plot(new QCustomPlot),
      m_message(makeParagraph("Timing follows the run.", "muted")), m_method(new ElidedLabel("muted")) {
    m_plot->setObjectName("timingPlot");
    m_plot->setAccessibleName("Device time per pass");
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->installEventFilter(this);
    m_plot->xAxis->setVisible(false);
    for (QCPAxis* axis : {m_plot->yAxis, m_plot->yAxis2}) {
        axis->setVisible(true);
        axis->setRangeReversed(true);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setTickLabelPadding(10);
        axis->setPadding(18);
        axis->grid()->setVisible(false);
    }
    m_plot->axisRect()->setMinimumMargins({});
    m_message->setObjectName("timingMessage");
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setContentsMargins(16, 0, 16, 8);
    m_method->setContentsMargins(0, 0, 6, 0);
    m_pages->addWidget(m_message);
    m_pages->addWidget(m_plot);
    addToHeader(m_method);
    QPushButton* saveButton = makeChartExportButton(m_plot, "device-time", [this] { return table(); });
    addToHeader(saveButton);
    saveButton->hide();
    connect(m_pages, &QStackedWidget::currentChanged, saveButton,
            [this, saveButton] { saveButton->setVisible(m_pages->currentWidget() == m_plot); });
    addToBody(m_pages);

    connect(cursor, &Cursor::positionChanged, this, [this] {
        if (m_cursor->position().pass != m_plottedPass)
            plot();
    });
    followTheme(this, [this](const Theme&) { plot(); });
}

void TimingChart::await() {
    m_awaiting = true;
    m_message->setText("Timing the unmodified kernels…");
    m_method->setText(m_bars.empty() ? "" : "timing…");
    plot();
}

void TimingChart::setTimings(const Timings& timings) {
    m_awaiting = false;
    m_bars = {{"upload", timings.upload, {}}};
    for (PassIndex pass; pass < timings.passes.endKey(); ++pass)
        m_bars.push_back({"pass " + QString::number(pass.value + 1), timings.passes[pass], pass});
    m_bars.push_back({"read back", timings.readBack, {}});
    m_method->setText(timings.emulated ? "with emulation and guards" : "median of " + counted(timings.runs, "run"));
    m_method->setToolTip("Each bar is a median, and its line spans the quartiles.");
    m_pages->setCurrentWidget(m_plot);
    plot();
}

void TimingChart::setUnavailable(const QString& why) {
    m_bars.clear();
    m_method->clear();
    m_message->setText(why);
    m_pages->setCurrentWidget(m_message);
}

ChartTable TimingChart::table() const {
    ChartTable rows{{"stage", "median_us", "lower_quartile_us", "upper_quartile_us"}};
    for (const Bar& bar : m_bars)
        rows.push_back({bar.label, bar.duration.median, bar.duration.low, bar.duration.high});
    return rows;
}

void TimingChart::save(const std::filesystem::path& path, const Timings& timings) {
    Cursor cursor;
    TimingChart chart(&cursor);
    chart.m_plot->setFixedSize(640, static_cast<int>(tallestChartRow) *
                                        std::min(static_cast<int>(timings.passes.size()) + 2, 40));
    chart.m_plot->setViewport(chart.m_plot->rect());
    chart.setTimings(timings);
    saveChart(path, *chart.m_plot, chart.table());
}

void TimingChart::plot() {
    m_plottedPass = m_cursor->position().pass;
    m_plot->clearPlottables();
    m_plot->clearItems();
    m_plot->setBackground(themeOf(this).card);
    double longest = 1e-3;
    for (std::size_t row = 0; row < m_bars.size(); ++row) {
        plotBar(row);
        // A noisy quartile runs off the edge rather than squash every bar.
        const Duration& duration = m_bars[row].duration;
        longest = std::max(longest, std::min(duration.high, 1.4 * duration.median));
    }
    m_plot->xAxis->setRange(0, longest * 1.02);
    labelRows();
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void TimingChart::plotBar(std::size_t row) {
    const Theme& theme = themeOf(this);
    const Bar& bar = m_bars[row];
    const auto key = static_cast<double>(row);
    auto* box = new QCPBars(m_plot->yAxis, m_plot->xAxis);
    box->addData(key, bar.duration.median);
    box->setWidth(0.68);
    box->setPen(Qt::NoPen);
    box->setBrush(m_awaiting                  ? theme.border
                  : !bar.pass                 ? theme.faint
                  : bar.pass == m_plottedPass ? theme.written
                                              : theme.read);
    if (m_awaiting || m_bars.size() > mostBarsWithSpread)
        return;
    auto* spread = new QCPItemLine(m_plot);
    spread->start->setCoords(bar.duration.low, key);
    spread->end->setCoords(bar.duration.high, key);
    spread->setPen(QPen(theme.text, 1.4));
}

void TimingChart::labelRows() {
    const Theme& theme = themeOf(this);
    const double height = m_plot->height();
    const double rows = std::max(static_cast<double>(m_bars.size()), height / theme.scaled(tallestChartRow));
    // Labels that would overlap are left out. The current pass has first claim, then the transfers.
    const auto apart = static_cast<std::size_t>(
        std::ceil(theme.scaled(chartTextSize + 2) * rows / std::max(height - theme.scaled(chartTextSize) / 2.0, 1.0)));
    std::vector<std::size_t> candidates{m_plottedPass.value + std::size_t{1}, 0, m_bars.size() - 1};
    for (std::size_t row = 0; row < m_bars.size(); ++row)
        candidates.push_back(row);

    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    const auto times = QSharedPointer<QCPAxisTickerText>::create();
    std::vector<std::size_t> labelled;
    for (const std::size_t row : candidates) {
        const auto isNear = [row, apart](std::size_t other) {
            return std::max(row, other) - std::min(row, other) < apart;
        };
        if (row >= m_bars.size() || std::ranges::any_of(labelled, isNear))
            continue;
        labelled.push_back(row);
        names->addTick(static_cast<double>(row), m_bars[row].label);
        times->addTick(static_cast<double>(row), formatMicroseconds(m_bars[row].duration.median));
    }
    m_plot->yAxis->setTicker(names);
    m_plot->yAxis2->setTicker(times);
    m_plot->yAxis->setTickLabelColor(m_awaiting ? theme.border : theme.mutedText);
    m_plot->yAxis2->setTickLabelColor(m_awaiting ? theme.border : theme.text);
    const double margin = 0.6 * static_cast<double>(apart);
    for (QCPAxis* axis : {m_plot->yAxis, m_plot->yAxis2}) {
        axis->setTickLabelFont(theme.font(chartTextSize));
        axis->setRange(-margin, rows - 1 + margin);
    }
}

std::optional<PassIndex> TimingChart::passAt(double y) const {
    const long row = std::lround(m_plot->yAxis->pixelToCoord(y));
    if (m_awaiting || row < 0 || row >= std::ssize(m_bars) || !m_cursor->hasPasses())
        return {};
    const std::optional<PassIndex> pass = m_bars[row].pass;
    return pass && *pass < m_cursor->recording()->passes.endKey() ? pass : std::nullopt;
}

bool TimingChart::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        labelRows();
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonPress) {
        const std::optional<PassIndex> pass = passAt(static_cast<QMouseEvent*>(event)->position().y());
        m_plot->setCursor(pass ? Qt::PointingHandCursor : Qt::ArrowCursor);
        if (pass && event->type() == QEvent::MouseButtonPress)
            m_cursor->setPosition({*pass, {}});
    }
    return false;
}

} // namespace lanescope
