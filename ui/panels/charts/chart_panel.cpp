#include "ui/panels/charts/chart_panel.h"

#include "ui/kit/controls/controls.h"
#include "ui/panels/charts/comparison_menu.h"
#include "ui/plot/chart_view.h"

#include <QBoxLayout>
#include <QComboBox>

namespace lanescope {
namespace {

QString activityOf(const BenchQuestion& wanted) {
    const auto* request = std::get_if<RunRequest>(&wanted);
    if (request == nullptr) {
        return "Measuring the device's limits…";
    }
    const std::optional<Input>& input = request->settings.input;
    const GeneratedInput* generated = input ? std::get_if<GeneratedInput>(&*input) : nullptr;
    return "Measuring " + toQt(request->experiment.title) +
           (generated != nullptr ? " at " + formatSize(generated->size) : "") + "…";
}

} // namespace

ChartPanel::ChartPanel(Session* session)
    : m_session(session), m_view(new ChartView("chart")), m_note(makeParagraph({}, "muted")),
      m_tools(new QWidget(this)), m_kindChoice(makeComboBox("chartKind", "Chart")),
      m_sizeChoice(makeComboBox("chartSize", "Elements to measure")),
      m_parameterChoice(makeComboBox("sweptParameter", "Parameter to sweep")),
      m_comparison(new ComparisonMenu(this, session, [this] { resume(); })),
      m_compare(makeButton("Add", "chartLines", "quiet")), m_adopt(makeButton({}, "adoptBest", "link")),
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
    connect(&session->bench, &Bench::changed, this, &ChartPanel::refresh);
}

void ChartPanel::makeControls() {
    // In the order of ChartKind.
    m_kindChoice->addItems({"Bandwidth by size", "Time by size", "Ladder", "Sweep", "Time per pass", "Roofline"});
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
        const bool takesLessons =
            kind() == ChartKind::Bandwidth || kind() == ChartKind::Time || kind() == ChartKind::Roofline;
        m_comparison->offer(takesLessons ? lessons() : std::vector<Experiment>());
    });
    attachMenu(m_compare, m_comparison);
    connect(m_adopt, &QPushButton::clicked, this, [this] {
        const auto [name, value] = m_best;
        m_session->choices.setParameter(name, value);
    });
    connect(m_stopOrGo, &QPushButton::clicked, this, [this] {
        m_cancelled = !m_cancelled && m_wanted;
        if (!m_wanted) {
            m_session->bench.forget();
        }
        refresh();
    });
}

void ChartPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ChartPanel::hideEvent(QHideEvent* /*event*/) {
    m_session->bench.want(this, {});
}

ChartKind ChartPanel::kind() const {
    return static_cast<ChartKind>(m_kindChoice->currentIndex());
}

const std::vector<Experiment>& ChartPanel::lessons() {
    if (m_lessons.empty()) {
        m_session->messages.attempt([this] { m_lessons = catalogue(); });
    }
    return m_lessons;
}

/// Also brings the list of parameters up to date.
std::optional<Parameter> ChartPanel::sweptParameter() {
    const std::vector<Parameter> parameters = sweepable(m_session->choices.parameters());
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

Gauges ChartPanel::gauges() {
    const Bench& bench = m_session->bench;
    Gauges all;
    all.push_back(gaugeOnShow(bench, m_wanted));
    for (const DeviceInfo& device : m_comparison->devices()) {
        all.push_back(liveGauge(device, false, bench.measurements(), m_wanted));
    }
    std::ranges::transform(m_comparison->surveys(), std::back_inserter(all), storedGauge);
    return all;
}

StudyReport ChartPanel::study(const RunRequest& subject) {
    const Gauges all = gauges();
    const std::optional<std::size_t> usualSize = usualSizeOf(subject, *all.front());
    if (!usualSize) {
        return {};
    }
    if (!m_userChoseSize) {
        m_sizeChoice->setCurrentText(formatSize(*usualSize));
    }
    Study asked{kind(), subject, m_userChoseSize ? m_sizeChoice->currentData().toULongLong() : *usualSize};
    m_comparison->suggest(rivalOf(subject.experiment, lessons()));
    asked.others = kind() == ChartKind::Ladder ? ladderOf(subject.experiment, lessons()) : m_comparison->lessons();
    asked.isSizeChosen = m_userChoseSize;
    asked.swept = sweptParameter();
    asked.current = asked.swept ? m_session->choices.valueOf(*asked.swept) : "";
    StudyReport report = reportOn(asked, all);
    if (asked.swept) {
        m_best = {asked.swept->name, report.best.value_or("")};
        m_adopt->setEnabled(m_best.second != asked.current);
    }
    return report;
}

void ChartPanel::resume() {
    m_cancelled = false;
    refresh();
}

void ChartPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    m_wanted.reset();
    const std::optional<RunRequest> subject = m_session->bench.subject();
    const QString obstacle = m_session->choices.isReplay()
                                 ? "This recording carries no measurements, and a saved recording runs nothing."
                                 : "Charts follow once the kernels run.";
    StudyReport report = subject ? study(*subject) : StudyReport{.notes = {obstacle}};
    m_session->bench.want(this, m_cancelled ? std::nullopt : m_wanted);
    showControls(report, subject);
    m_view->setChart(std::move(report.chart));
}

void ChartPanel::showControls(const StudyReport& report, const std::optional<RunRequest>& subject) {
    const bool canMeasure = subject && !m_session->choices.isReplay();
    const QString notes = report.notes.join(' ');
    m_note->setText(!m_wanted ? notes : m_cancelled ? "Cancelled. " + notes : activityOf(*m_wanted));
    m_view->setAccessibleName(m_kindChoice->currentText());
    m_view->setAccessibleDescription(notes);
    m_sizeChoice->setVisible(subject && subject->experiment.defaultInput && m_sizeChoice->currentIndex() >= 0);
    m_parameterChoice->setVisible(canMeasure && kind() == ChartKind::Sweep && m_parameterChoice->count() > 0);
    m_compare->setVisible(subject.has_value());
    m_adopt->setVisible(report.best.has_value());
    m_adopt->setText(m_adopt->isEnabled() ? "Use " + withoutMnemonics(toQt(m_best.second)) : "In use");
    m_stopOrGo->setVisible(canMeasure);
    m_stopOrGo->setText(!m_wanted ? "Again" : m_cancelled ? "Resume" : "Cancel");
    m_save->setEnabled(!report.chart.isEmpty());
}

} // namespace lanescope
