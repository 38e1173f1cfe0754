#include "ui/pages/compare/compare_side.h"

#include "core/lecture/contrast.h"
#include "core/recording/completeness.h"
#include "core/recording/timing_remark.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/duration_text.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/stage/progress_pill.h"
#include "ui/panels/toolbar/verdict_button.h"

#include <QGridLayout>
#include <QStackedWidget>

namespace lanescope {

CompareSide::CompareSide(Runs* runs, Timing* timing, Cursor* cursor, QWidget* title)
    : m_runs(runs), m_timing(timing), m_cursor(cursor), m_diagram(new DiagramView(cursor)), m_pages(new QStackedWidget),
      m_message(makeParagraph()), m_verdict(new ElidedLabel("muted")), m_scope(new ElidedLabel("muted")) {
    setRole(this, "card");
    setObjectName("compareSide");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_message->setObjectName("sideMessage");
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setMargin(24);
    m_verdict->setObjectName("sideVerdict");
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_pages->addWidget(m_message);
    m_pages->addWidget(m_diagram);

    auto* header = new QHBoxLayout;
    header->setContentsMargins(16, 4, 14, 4);
    header->addStrut(34);
    header->addWidget(title);
    header->addStretch();
    header->addWidget(m_verdict);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(1, 1, 1, 1);
    grid->setSpacing(0);
    grid->addLayout(header, 0, 0);
    grid->addWidget(makeFrame("rule"), 1, 0);
    grid->addWidget(m_pages, 2, 0);
    grid->addWidget(new ProgressPill(runs), 2, 0, Qt::AlignCenter);
    grid->addWidget(makeFrame("rule"), 3, 0);
    grid->addLayout(makeFigures(), 4, 0);
    grid->setRowStretch(2, 1);

    connect(m_diagram, &DiagramView::groupRequested, runs, &Runs::traceGroups);
    connect(cursor, &Cursor::recordingChanged, this, &CompareSide::showCounts);
    connect(cursor, &Cursor::costViewChanged, this, &CompareSide::showCounts);
    connect(runs, &Runs::stateChanged, this, &CompareSide::showState);
    connect(timing, &Timing::changed, this, &CompareSide::showTime);
    showCounts();
    showState();
}

QLayout* CompareSide::makeFigures() {
    auto* grid = new QGridLayout;
    grid->setContentsMargins(16, 5, 14, 5);
    grid->setVerticalSpacing(0);
    grid->setHorizontalSpacing(12);
    int column = 0;
    const auto add = [&](const char* name, const char* meaning) {
        QLabel* value = makeLabel({}, "headline");
        value->setObjectName(name);
        value->setToolTip(meaning);
        grid->addWidget(value, 0, column);
        grid->addWidget(makeLabel(name, "muted"), 1, column++);
        return value;
    };
    for (const ComparedCount& count : comparedCounts) {
        m_counts.push_back(add(count.name, count.meaning));
    }
    m_time = add("device time", "The passes' median times, added up");
    grid->addWidget(m_scope, 2, 0, 1, column);
    return grid;
}

void CompareSide::showState() {
    const std::optional<RunFailure>& failure = m_runs->failure();
    const bool failed = failure && m_runs->isIdle();
    m_message->setText(failed ? toQt(failure->message) : "Running…");
    setRole(m_message, failed ? "problem" : "muted");
    m_pages->setCurrentWidget(m_cursor->recording() ? static_cast<QWidget*>(m_diagram) : m_message);
    showTime();
}

void CompareSide::showCounts() {
    const Recording* recording = m_cursor->recording().get();
    const Hardware& hardware = m_cursor->costView().hardware;
    const Cost cost = recording != nullptr ? costOfRun(*recording, hardware) : Cost();
    for (std::size_t index = 0; index < m_counts.size(); ++index) {
        m_counts[index]->setText(recording != nullptr ? groupedNumber(cost.*comparedCounts.at(index).count) : "–");
    }
    m_scope->setText(recording != nullptr ? toQt(scopeOfCounts(isWhollyTraced(*recording), hardware)) : QString());
    m_verdict->setText(recording != nullptr ? verdictWords(*recording) : QString());
    setRole(m_verdict, recording == nullptr     ? "muted"
                       : isFaulty(*recording)   ? "problem"
                       : isVerified(*recording) ? "success"
                                                : "muted");
}

void CompareSide::showTime() {
    const std::optional<Timings>& timings = m_timing->timings();
    if (!timings || !m_cursor->recording()) {
        m_time->setText(!m_cursor->recording() ? "–" : m_timing->isAwaited() ? "…" : "not timed");
        return;
    }
    double total = 0;
    for (const Duration& pass : timings->passes) {
        total += pass.median;
    }
    m_time->setText(formatMicroseconds(total) + remarkOn(*timings));
}

} // namespace lanescope
