#include "ui/plot/timing_chart.h"

#include "core/engine/measurement.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/model/timing.h"
#include "ui/plot/chart_view.h"

#include <QStackedWidget>

namespace lanescope {
namespace {

/// Less than a launch takes on any device. The real figure would have to be measured first.
constexpr double leastLaunchMicroseconds = 10;

} // namespace

TimingChart::TimingChart(Cursor* cursor, const Timing* timing)
    : Card("Device time per pass"), m_cursor(cursor), m_pages(new QStackedWidget), m_view(new ChartView("timingPlot")),
      m_message(makeParagraph({}, "muted")), m_method(new ElidedLabel("muted")),
      m_save(m_view->makeSaveButton("device-time")) {
    m_view->setAccessibleName("Device time per pass");
    m_view->setBarAction([this](std::size_t row) -> std::function<void()> {
        if (row == 0 || !m_cursor->hasPasses() || row > m_cursor->recording()->passes.size()) {
            return nullptr;
        }
        return [this, row] { m_cursor->setPosition({PassIndex(row - 1), {}}); };
    });
    m_message->setObjectName("timingMessage");
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setContentsMargins(16, 0, 16, 8);
    m_method->setObjectName("timingMethod");
    m_pages->addWidget(m_message);
    m_pages->addWidget(m_view);
    addToHeader(m_method);
    addToHeader(m_save);
    addToBody(m_pages);

    connect(timing, &Timing::changed, this, [this, timing] {
        if (timing->isAwaited()) {
            await();
        } else if (timing->timings()) {
            setTimings(*timing->timings());
        } else {
            setUnavailable(timing->whyNone());
        }
    });
    connect(cursor, &Cursor::positionChanged, this, [this] {
        if (m_cursor->position().pass != m_plottedPass) {
            plot();
        }
    });
    plot();
}

void TimingChart::await() {
    m_awaiting = true;
    m_message->setText("Timing the unmodified kernels…");
    m_method->setText(m_timings ? "timing…" : "");
    plot();
}

void TimingChart::setTimings(const Timings& timings) {
    m_awaiting = false;
    m_timings = timings;
    const QString method = "median of " + counted(timings.runs, "run");
    const Measurement measured{.timings = timings};
    const double launches = leastLaunchMicroseconds * static_cast<double>(timings.passes.size());
    const bool isOverhead = measured.deviceMicroseconds() < std::max(launches, measured.gapMicroseconds());
    m_method->setText(timings.emulated ? "with emulation" : isOverhead ? "only overhead" : method);
    m_method->setToolTip(
        "Each bar is the " + method + ", and its line spans the quartiles." +
        (isOverhead ? " Launching takes longer than the kernels do: Charts times larger inputs." : ""));
    m_pages->setCurrentWidget(m_view);
    plot();
}

void TimingChart::setUnavailable(const QString& why) {
    m_timings.reset();
    m_method->clear();
    m_message->setText(why);
    m_pages->setCurrentWidget(m_message);
    plot();
}

void TimingChart::save(const std::filesystem::path& path, const Timings& timings) {
    constexpr int rowHeight = 32;
    ChartView view("timingPlot");
    view.setChart({.bars = passBars(timings, {})});
    view.save(path, {640, rowHeight * std::min(static_cast<int>(view.chart().bars.size()), 40)});
}

void TimingChart::plot() {
    m_plottedPass = m_cursor->position().pass;
    m_view->setChart(m_timings ? Chart{.bars = passBars(*m_timings, m_plottedPass), .isFaded = m_awaiting} : Chart());
    m_save->setVisible(m_timings.has_value());
}

} // namespace lanescope
