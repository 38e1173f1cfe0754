#include "ui/panels/charts/chart_panel.h"

#include "ui/kit/controls/controls.h"
#include "ui/panels/charts/comparison_menu.h"
#include "ui/plot/chart_view.h"

#include <QBoxLayout>
#include <QComboBox>

namespace lanescope {

ChartPanel::ChartPanel(Session* session)
    : m_session(session), m_bench(session->engines, [this] { refresh(); }), m_view(new ChartView("chart")),
      m_note(makeParagraph({}, "muted")), m_tools(new QWidget(this)), m_kindChoice(makeComboBox("chartKind", "Chart")),
      m_sizeChoice(makeComboBox("chartSize", "Elements to measure")),
      m_parameterChoice(makeComboBox("sweptParameter", "Parameter to sweep")),
      m_comparison(new ComparisonMenu(this, [this] { resume(); })),
      m_compare(makeButton("Add lines", "chartLines", "quiet")), m_adopt(makeButton({}, "adoptBest", "link")),
      m_stopOrGo(makeButton({}, "chartStopOrGo", "quiet")), m_save(m_view->makeSaveButton("chart")),
      m_enlarge(makeButton("Enlarge", "enlargeChart", "quiet")) {
    m_save->setObjectName("saveStudy");
    m_note->setObjectName("chartNote");
    m_note->setContentsMargins(15, 0, 10, 0);
    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins(0, 0, 0, 0);
    tools->setSpacing(2);
    tools->addWidget(m_kindChoice);
    tools->addWidget(m_enlarge);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(14, 0, 8, 0);
    footer->setSpacing(3);
    for (QWidget* widget : std::array<QWidget*, 4>{m_sizeChoice, m_parameterChoice, m_compare, m_adopt}) {
        footer->addWidget(widget);
    }
    footer->addStretch();
    footer->addWidget(m_stopOrGo);
    footer->addWidget(m_save);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 6);
    column->setSpacing(3);
    column->addWidget(m_view, 1);
    column->addWidget(m_note);
    column->addLayout(footer);
    makeControls();
    connect(&session->timing, &Timing::changed, this, &ChartPanel::refresh);
    connect(&session->runs, &Runs::stateChanged, this, &ChartPanel::refresh);
    connect(&session->choices, &Choices::changed, this, &ChartPanel::refresh);
}

void ChartPanel::makeControls() {
    // In the order of Kind.
    m_kindChoice->addItems({"Bandwidth by size", "Time by size", "Ladder", "Sweep", "Time per pass"});
    for (std::size_t size = 4 * smallestStudySize; size <= maxElements; size *= 4) {
        m_sizeChoice->addItem(formatSize(size), QVariant::fromValue<qulonglong>(size));
    }
    m_sizeChoice->setCurrentIndex(-1);
    m_sizeChoice->setToolTip("Elements to measure");
    connect(m_sizeChoice, &QComboBox::activated, this, [this] { m_userChoseSize = true; });
    for (QComboBox* box : {m_kindChoice, m_sizeChoice, m_parameterChoice}) {
        setRole(box, "small");
        connect(box, &QComboBox::activated, this, &ChartPanel::resume);
    }
    m_enlarge->setCheckable(true);
    connect(m_compare, &QPushButton::clicked, this, [this] {
        m_comparison->offer(lessons(), m_session->devices.scan().devices, m_session->choices.experiment().value(),
                            m_session->devices.current().value());
    });
    attachMenu(m_compare, m_comparison);
    connect(m_adopt, &QPushButton::clicked, this, [this] {
        const auto [name, value] = m_best;
        m_session->choices.setParameter(name, value);
    });
    connect(m_stopOrGo, &QPushButton::clicked, this, [this] {
        if (m_bench.isComplete()) {
            m_bench.forget();
        }
        m_cancelled = !m_cancelled && !m_bench.isComplete();
        refresh();
    });
}

void ChartPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ChartPanel::hideEvent(QHideEvent* /*event*/) {
    m_bench.rest();
}

ChartPanel::Kind ChartPanel::kind() const {
    return static_cast<Kind>(m_kindChoice->currentIndex());
}

QString ChartPanel::obstacle() const {
    if (m_session->choices.isReplay()) {
        return "A saved recording runs nothing, so there is nothing to measure.";
    }
    const bool hasFailed = m_session->runs.failure() && m_session->runs.isIdle();
    return !m_session->choices.experiment() || !m_session->devices.current() || hasFailed
               ? "Charts follow once the kernels run."
               : "";
}

const std::vector<Experiment>& ChartPanel::lessons() {
    if (m_lessons.empty()) {
        m_session->messages.attempt([this] { m_lessons = catalogue(); });
    }
    return m_lessons;
}

/// Also brings the list of parameters up to date.
std::optional<Parameter> ChartPanel::sweptParameter() {
    std::vector<Parameter> parameters = m_session->choices.parameters();
    std::erase_if(parameters, [](const Parameter& parameter) {
        const bool isChoice = parameter.kind == Parameter::Kind::Choice && parameter.choices.size() > 1;
        return parameter.name == "kernel" || !(isChoice || parameter.kind == Parameter::Kind::Integer);
    });
    std::ranges::stable_sort(parameters, {}, [](const Parameter& parameter) {
        return std::pair(parameter.name != "group_size", parameter.kind != Parameter::Kind::Integer);
    });
    QStringList labels;
    for (const Parameter& parameter : parameters) {
        labels << toQt(parameter.label);
    }
    if (m_parameterChoice->property("labels") != labels) {
        const QString chosen = m_parameterChoice->currentText();
        m_parameterChoice->setProperty("labels", labels);
        m_parameterChoice->clear();
        m_parameterChoice->addItems(labels);
        m_parameterChoice->setCurrentText(chosen);
    }
    return parameters.empty() ? std::nullopt : std::optional(parameters[m_parameterChoice->currentIndex()]);
}

StudyReport ChartPanel::study() {
    if (const QString why = obstacle(); !why.isEmpty()) {
        return {.notes = {why}};
    }
    const Experiment& experiment = m_session->choices.experiment().value();
    const std::optional<Baseline> baseline = m_bench.baselineOf(m_session->devices.current().value());
    if (!baseline) {
        return {};
    }
    if (!m_userChoseSize) {
        const std::size_t length = lengthToTime(experiment, m_session->choices.settings(),
                                                m_session->devices.current().value(), fittingStudySize(*baseline));
        m_sizeChoice->setCurrentText(formatSize(length));
    }
    const Study subject{{experiment, m_session->choices.settings(), m_session->devices.current().value()},
                        m_sizeChoice->currentData().toULongLong()};
    switch (kind()) {
    case Kind::Ladder:
        return studyLadder(m_bench, subject, ladderOf(experiment, lessons()));
    case Kind::Passes:
        return studyPasses(m_bench, subject);
    case Kind::Sweep:
        if (const std::optional<Parameter> parameter = sweptParameter()) {
            const std::string current = m_session->choices.valueOf(*parameter);
            StudyReport report = studySweep(m_bench, subject, *parameter, current);
            m_best = {parameter->name, report.best.value_or("")};
            m_adopt->setEnabled(m_best.second != current);
            return report;
        }
        return {.notes = {"This experiment has no parameter to sweep."}};
    case Kind::Bandwidth:
    case Kind::Time:
        break;
    }
    std::vector<Experiment> rungs = ladderOf(experiment, lessons());
    if (rungs.size() > 1 && rungs.back().id == experiment.id) {
        rungs.pop_back();
    }
    m_comparison->suggest(rungs.back());
    return studySizes(m_bench, subject, kind() == Kind::Time ? Chart::Unit::Microseconds : Chart::Unit::GbPerSecond,
                      m_comparison->lessons(), m_comparison->devices());
}

void ChartPanel::resume() {
    m_cancelled = false;
    refresh();
}

void ChartPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    m_bench.beginRound();
    StudyReport report = study();
    // A measurement would disturb the timing of what is on show.
    if (m_cancelled || m_session->timing.isAwaited() || !m_session->runs.isIdle()) {
        m_bench.rest();
    } else {
        m_bench.work();
    }
    showControls(report);
    m_view->setChart(std::move(report.chart));
}

void ChartPanel::showControls(const StudyReport& report) {
    const bool canMeasure = obstacle().isEmpty();
    const bool hasSizes = canMeasure && m_session->choices.experiment().value().defaultInput.has_value();
    const bool hasChart = !report.chart.bars.empty() || !report.chart.lines.empty();
    const QString notes = report.notes.join(' ').trimmed();
    m_note->setText(m_bench.isComplete() ? notes : m_cancelled ? "Cancelled. " + notes : m_bench.activity());
    m_view->setAccessibleName(m_kindChoice->currentText());
    m_view->setAccessibleDescription(notes);
    m_sizeChoice->setVisible(hasSizes && m_sizeChoice->currentIndex() >= 0);
    m_parameterChoice->setVisible(canMeasure && kind() == Kind::Sweep && m_parameterChoice->count() > 0);
    m_compare->setVisible(hasSizes && (kind() == Kind::Bandwidth || kind() == Kind::Time));
    m_adopt->setVisible(report.best.has_value());
    m_adopt->setText(m_adopt->isEnabled() ? "Use " + withoutMnemonics(toQt(m_best.second)) : "In use");
    m_stopOrGo->setVisible(canMeasure);
    m_stopOrGo->setText(m_bench.isComplete() ? "Again" : m_cancelled ? "Resume" : "Cancel");
    m_save->setEnabled(hasChart);
}

} // namespace lanescope
