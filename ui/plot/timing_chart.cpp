#include "ui/plot/timing_chart.h"

#include "core/device/launch_limits.h"
#include "core/recording/timing_remark.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/plot/chart_view.h"
#include "ui/plot/study/study.h"

#include <QStackedWidget>

namespace lanescope {

TimingChart::TimingChart(Session* session)
    : Card("Device time per pass"), m_session(session), m_pages(new QStackedWidget),
      m_view(new ChartView("timingPlot")), m_message(makeParagraph({}, "muted")), m_method(new ElidedLabel("muted")),
      m_save(m_view->makeSaveButton("device-time")) {
    m_view->setAccessibleName("Device time per pass");
    m_view->setBarAction([this](std::size_t row) -> std::function<void()> {
        const std::optional<PassIndex> pass = row == 0 ? std::nullopt : passOnShow(PassIndex(row - 1));
        if (!pass) {
            return nullptr;
        }
        return [this, pass] { m_session->cursor.setPosition({*pass, {}}); };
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

    connect(&session->bench, &Bench::changed, this, &TimingChart::refresh);
    connect(&session->cursor, &Cursor::positionChanged, this, [this] {
        if (m_session->cursor.position().pass != m_plottedPass) {
            plot();
        }
    });
    plot();
}

void TimingChart::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void TimingChart::hideEvent(QHideEvent* /*event*/) {
    m_session->bench.want(this, {});
}

void TimingChart::refresh() {
    const Timing& timing = m_session->timing;
    const std::optional<Timings>& own = timing.timings();
    const auto& recording = m_session->cursor.recording();
    std::optional<BenchQuestion> wanted;
    m_awaiting = timing.isAwaited() || (own && !recording);
    if (m_awaiting) {
        m_message->setText("Timing the unmodified kernels…");
        m_method->setText(m_shown ? "timing…" : "");
    } else if (!own) {
        m_shown.reset();
        m_method->clear();
        m_message->setText(timing.whyNone());
        m_pages->setCurrentWidget(m_message);
    } else {
        const std::optional<RunRequest> subject = m_session->bench.subject();
        TellingSize larger;
        if (subject && isMostlyOverhead(*own)) {
            larger = measureAtTellingSize(*subject, *gaugeOnShow(m_session->bench, wanted));
        }
        const bool isLarger = larger.measurement && larger.measurement->size > longestBuffer(recording->plan);
        showTimes(isLarger ? *larger.measurement : Measurement{.passes = recording->plan.passes, .timings = own},
                  !isLarger, !larger.isAwaited);
    }
    m_session->bench.want(this, isVisible() ? wanted : std::nullopt);
    plot();
}

void TimingChart::showTimes(Measurement measurement, bool isOwnSize, bool isFinal) {
    const Timings& timings = measurement.timings.value();
    const QString method = "median of " + counted(timings.runs, "run");
    const QString size = formatSize(measurement.size);
    const QString remark = remarkOn(timings);
    const QString where = !isOwnSize                  ? "at " + size + (remark.isEmpty() ? " elements" : "")
                          : isMostlyOverhead(timings) ? "mostly overhead"
                                                      : method;
    m_method->setText(!isFinal ? "timing…" : where + remark);
    m_method->setToolTip(
        "Each bar is the " + method + ", and its line spans the quartiles." +
        (isOwnSize ? "" : " The picture's input is too short to time, so these have " + size + " generated values."));
    m_awaiting = !isFinal;
    m_shown = std::move(measurement);
    m_pages->setCurrentWidget(m_view);
}

std::optional<PassIndex> TimingChart::passOnShow(PassIndex measured) const {
    if (!m_shown || measured >= m_shown->passes.endKey() || !m_session->cursor.hasPasses()) {
        return {};
    }
    const std::string& kernel = m_shown->passes[measured].kernel;
    const auto& launches = m_shown->passes;
    auto earlier = std::ranges::count(launches.begin(), launches.begin() + measured.value, kernel, &Pass::kernel);
    const Recording& recording = *m_session->cursor.recording();
    std::optional<PassIndex> found;
    for (PassIndex pass; pass < recording.passes.endKey() && earlier >= 0; ++pass) {
        if (recording.plan.passes[pass].kernel == kernel) {
            found = pass;
            --earlier;
        }
    }
    return found;
}

void TimingChart::save(const std::filesystem::path& path, const Timings& timings) {
    constexpr int rowHeight = 32;
    ChartView view("timingPlot");
    const std::vector<ChartBar> bars = passBars(timings, {});
    view.setChart({.columns = {{.bars = bars}}});
    view.save(path, {640, rowHeight * std::min(static_cast<int>(bars.size()), 40)});
}

void TimingChart::plot() {
    m_plottedPass = m_session->cursor.position().pass;
    m_save->setVisible(m_shown.has_value());
    if (!m_shown) {
        m_view->setChart({});
        return;
    }
    std::optional<PassIndex> current;
    for (PassIndex pass; pass < m_shown->passes.endKey() && !current; ++pass) {
        current = passOnShow(pass) == m_plottedPass ? std::optional(pass) : std::nullopt;
    }
    m_view->setChart({.columns = {{.bars = passBars(m_shown->timings.value(), current)}}, .isFaded = m_awaiting});
}

} // namespace lanescope
