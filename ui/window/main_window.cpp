#include "ui/window/main_window.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/question.h"
#include "ui/kit/controls/tab_card.h"
#include "ui/panels/buffers/buffer_panel.h"
#include "ui/panels/charts/chart_panel.h"
#include "ui/panels/cost/cost_panel.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/editor/editor_panel.h"
#include "ui/panels/exercise/exercise_panel.h"
#include "ui/panels/explanation/explanation_panel.h"
#include "ui/panels/findings/findings_panel.h"
#include "ui/panels/inquiry/inquiry_card.h"
#include "ui/panels/source/source_panel.h"
#include "ui/panels/stage/stage.h"
#include "ui/panels/toolbar/toolbar.h"
#include "ui/panels/toolbar/verdict_button.h"
#include "ui/panels/transport/transport_bar.h"
#include "ui/panels/variables/variables_panel.h"
#include "ui/plot/timing_chart.h"
#include "ui/window/cause_commands.h"
#include "ui/window/chart_room.h"
#include "ui/window/debug_commands.h"
#include "ui/window/expectation_commands.h"
#include "ui/window/export_commands.h"
#include "ui/window/file_commands.h"
#include "ui/window/inquiry_commands.h"
#include "ui/window/lecture_commands.h"
#include "ui/window/remembered_experiment.h"
#include "ui/window/remembered_layout.h"
#include "ui/window/shortcut_sheet.h"
#include "ui/window/spoken_widgets.h"
#include "ui/window/teaching_commands.h"
#include "ui/window/view_commands.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDialog>
#include <QMenu>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>

#include <algorithm>

namespace lanescope {
namespace {

constexpr int cardGap = 8;
/// Of the window's width, in percent.
constexpr int sideShare = 31;
constexpr int editorShare = 42;
/// Of its height.
constexpr int tabsShare = 25;

QList<int> sharesWithSide(int share) {
    return {(100 - share) * 100, share * 100};
}

/// The source card shows the last of them until a run says which file is at work.
std::vector<SourceFile> sourcesWithOwnLast(const Experiment& experiment) {
    std::vector<SourceFile> files = experiment.sources;
    const std::filesystem::path name = std::filesystem::path(experiment.id).stem();
    std::stable_partition(files.begin(), files.end(), [&](const SourceFile& file) { return file.path.stem() != name; });
    return files;
}

/// Each widget comes with its share of the room.
QSplitter* split(Qt::Orientation orientation, std::initializer_list<std::pair<QWidget*, int>> parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(cardGap);
    QList<int> sizes;
    for (const auto& [widget, share] : parts) {
        splitter->addWidget(widget);
        sizes << share * 100;
    }
    splitter->setCollapsible(0, false);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

MainWindow::MainWindow(const WindowOptions& options)
    : m_session(&m_engines, Urgency::Interactive, DiagramView::prepare) {
    auto* menu = new QMenu(this);
    auto* view = new QMenu("&View", menu);
    addViewCommands(this, view);
    addLanguageSwitch(view, &m_session.choices, options.lessonsInCuda);
    m_files = new FileCommands(this, menu, &m_session, &m_documents);
    m_side = new QStackedWidget;
    m_side->addWidget(makeLessonColumn());
    m_side->addWidget(makeEditor(menu));
    m_columns =
        split(Qt::Horizontal,
              {{split(Qt::Vertical, {{makeStage(view), 100 - tabsShare}, {makeTabs(), tabsShare}}), 100 - sideShare},
               {makeSide(menu), sideShare}});
    menu->addSeparator();
    QMenu* expectations = menu->addMenu("Expec&t");
    new ExpectationCommands(this, expectations, &m_session, m_tabs);
    addInquiries(menu->addMenu("&Interrogate"));
    new SpokenWidgets(this, &m_session.cursor);
    addCauseCommands(&m_session, m_columns);
    addDebugCommands(menu->addMenu("De&bug"), &m_debugger, m_tabs, m_columns);
    QMenu* exports = menu->addMenu("E&xport");
    auto* teaching = new TeachingCommands(this, m_columns, menu, &m_session, m_files->openAction());
    addExportCommands(exports, &m_session, m_columns->findChild<DiagramView*>(), teaching);
    const auto* lectures = new LectureCommands(this, menu->addMenu("Lect&ure"), &m_session, teaching);
    menu->addSeparator();
    menu->addMenu(view);
    menu->addAction("&Keyboard shortcuts", Qt::Key_F1, this, [this, menu] { showShortcutSheet(this, menu); });
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    addActions(menu->actions());

    auto* toolbar =
        new Toolbar(&m_session, {menu, m_files->openAction(), m_files->openDataAction(), teaching->presentAction()});
    connect(toolbar, &Toolbar::verdictClicked, this, [this] {
        const auto& recording = m_session.cursor.recording();
        const bool saysNoReference = recording && !recording->verdict && recording->findings.empty();
        const std::string twin = saysNoReference && m_files->canShowForm() ? kernelLikeTheLaunched(*recording) : "";
        if (!twin.empty()) {
            m_session.choices.setExpectation("", Expectation{.part = twin});
        } else if (saysNoReference && m_files->canShowForm()) {
            m_files->showForm();
        } else {
            m_tabs->showPage(m_findings);
        }
    });
    setMenuWidget(toolbar);
    auto* centre = new QWidget;
    auto* margins = new QVBoxLayout(centre);
    margins->setContentsMargins(10, 10, 10, 10);
    margins->addWidget(lectures->bar());
    margins->addWidget(m_columns);
    // A click on any card takes the focus from a text field, and so gives the keys back to stepping.
    centre->setFocusPolicy(Qt::ClickFocus);
    setCentralWidget(centre);
    centre->setFocus();

    setWindowTitle("Lanescope");
    setWindowIcon(QIcon(":/icons/lanescope.svg"));
    resize(QSize(1600, 940).boundedTo(screen()->availableSize()));
    connect(&m_session.choices, &Choices::opened, this, &MainWindow::greetExperiment);
    restoreLayout(this);
    startAndRemember(&m_session, options);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_mayLoseEdits && !m_documents.keepDrafts()) {
        event->ignore();
        const auto loseEdits = [this] {
            m_mayLoseEdits = true;
            close();
        };
        askQuestion(this, "Quit", "No draft of your unsaved edits can be written. Quit and lose them?",
                    {{"Lose them", "loseChanges", loseEdits}});
        return;
    }
    closeEditor();
    saveLayout(this);
}

MainWindow::~MainWindow() {
    // The panels follow the cursor and the session, so they must go before those do.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete findChild<QObject*>("teaching", Qt::FindDirectChildrenOnly);
    delete menuWidget();
    delete centralWidget();
}

QWidget* MainWindow::makeStage(QMenu* menu) {
    auto* diagram = new DiagramView(&m_session.cursor);
    connect(diagram, &DiagramView::groupRequested, &m_session.runs, &Runs::traceGroups);
    connect(diagram, &DiagramView::inputEdited, &m_session.choices, &Choices::setInputCell);
    menu->addSeparator();
    menu->addAction("Switch between rows and grid", Qt::Key_G, diagram, &DiagramView::switchPicture);
    menu->addAction("Zoom &in on the picture", diagram, &DiagramView::zoomIn);
    menu->addAction("Zoom &out", diagram, &DiagramView::zoomOut);
    menu->addAction("&Fit the picture", diagram, &DiagramView::resetZoom);
    menu->addAction("Show all work-&groups", diagram, &DiagramView::showAllGroups);
    QAction* unfold = menu->addAction("&Unfold every loop and routine", &m_session.cursor, &Cursor::setUnfolded);
    unfold->setCheckable(true);
    connect(&m_session.cursor, &Cursor::recordingChanged, unfold,
            [this, unfold] { unfold->setChecked(m_session.cursor.unfolded()); });

    auto* stage = new Stage(&m_session, diagram);
    connect(stage, &Stage::editRequested, this, &MainWindow::openEditor);
    connect(stage, &Stage::formRequested, m_files, &FileCommands::showForm);
    auto* stageAndTransport = new QWidget;
    auto* column = new QVBoxLayout(stageAndTransport);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(cardGap);
    column->addWidget(stage, 1);
    column->addWidget(new TransportBar(&m_session.cursor));
    return stageAndTransport;
}

QWidget* MainWindow::makeTabs() {
    auto* buffers = new BufferPanel(&m_session.cursor);
    auto* variables = new VariablesPanel(&m_session.cursor);
    m_findings = new FindingsPanel(&m_session.cursor);
    m_tabs = new TabCard;
    m_tabs->addPage("Buffers", buffers, buffers->tools());
    m_tabs->addPage("Variables", variables, variables->tools());
    m_tabs->addPage("Findings", m_findings, m_findings->tools());
    auto* cost = new CostPanel(&m_session.cursor);
    m_tabs->addPage("Cost", cost, cost->tools());

    connect(buffers, &BufferPanel::shapeChosen, &m_session.runs, &Runs::setShape);
    connect(buffers, &BufferPanel::roomRequested, this, [this](bool isLarge) {
        qobject_cast<QSplitter*>(m_tabs->parentWidget())
            ->setSizes(sharesWithSide(isLarge ? 100 - tabsShare : tabsShare));
    });
    connect(buffers, &BufferPanel::problemArose, &m_session.messages, &Messages::report);
    connect(m_findings, &FindingsPanel::titleChanged, this,
            [this](const QString& title) { m_tabs->setPageTitle(m_findings, title); });
    connect(m_findings, &FindingsPanel::findingsAppeared, this, [this] { m_tabs->showPage(m_findings); });
    connect(m_findings, &FindingsPanel::findingChosen, &m_session.runs, &Runs::goToFinding);
    connect(m_findings, &FindingsPanel::checkEverythingRequested, &m_session.runs, &Runs::checkEverything);
    connect(m_findings, &FindingsPanel::fixRequested, this,
            [this] { m_session.choices.open(m_session.choices.experiment().value().twin); });
    return m_tabs;
}

QWidget* MainWindow::makeLessonColumn() {
    auto* timing = new TimingChart(&m_session);
    auto* explanation = new ExplanationPanel(&m_session.cursor);
    connect(&m_session.choices, &Choices::opened, explanation,
            [this, explanation] { explanation->setExperiment(m_session.choices.experiment().value()); });
    connect(
        explanation, &ExplanationPanel::lessonRequested, this,
        [this](const QString& id) { m_session.choices.open(id.toStdString()); }, Qt::QueuedConnection);
    auto* charts = new ChartPanel(&m_session);
    auto* tabs = new TabCard(8);
    tabs->addPage("About", explanation, explanation->tools());
    tabs->addPage("Charts", charts, charts->tools());
    QSplitter* cards = split(Qt::Vertical, {{makeSourcePanel(), 46}, {timing, 21}, {tabs, 33}});
    new ChartRoom(charts, charts->enlargeButton(), cards, this);
    return cards;
}

/// The answers stand under the source or the editor, in place of the cards that are there.
void MainWindow::addInquiries(QMenu* menu) {
    InquiryCard* card = addInquiryCommands(menu, &m_session.cursor, m_columns);
    auto* side = qobject_cast<QSplitter*>(m_side->parentWidget());
    side->addWidget(card);
    side->setCollapsible(1, false);
    side->setSizes({5400, 4600});
    // Esc must be free to cancel a slow run.
    connect(&m_session.runs, &Runs::slownessChanged, card, [inquirer = m_columns->findChild<Inquirer*>()](bool slow) {
        if (slow) {
            inquirer->dismiss();
        }
    });
    connect(card, &InquiryCard::shownChanged, this, [lesson = qobject_cast<QSplitter*>(m_side->widget(0))](bool shown) {
        for (int place = 1; place < lesson->count(); ++place) {
            lesson->widget(place)->setHidden(shown);
        }
    });
}

QWidget* MainWindow::makeSourcePanel() {
    auto* source = new SourcePanel(&m_debugger);
    connect(source, &SourcePanel::editRequested, this, &MainWindow::openEditor);
    connect(source, &SourcePanel::programRequested, m_files, &FileCommands::showCapture);
    connect(&m_documents, &Documents::changed, source,
            [this, source] { source->setHasEdits(std::ranges::any_of(m_documents.all(), &Document::isModified)); });
    connect(&m_session.runs, &Runs::stateChanged, source, [this, source] {
        if (const std::optional<Experiment>& experiment = m_session.choices.experiment()) {
            source->setUnrecordedSource(sourcesWithOwnLast(*experiment),
                                        m_session.runs.failure().value_or(RunFailure()).diagnostics);
        }
    });
    return source;
}

QWidget* MainWindow::makeEditor(QMenu* menu) {
    m_editor = new EditorPanel(&m_documents, &m_session, &m_debugger);
    connect(m_editor, &EditorPanel::finished, this, &MainWindow::closeEditor);
    connect(m_editor, &EditorPanel::copyRequested, m_files, &FileCommands::saveAsExperiment);
    menu->addSeparator();
    menu->addAction("&Edit the kernel", Qt::CTRL | Qt::Key_E, this, [this] {
        if (m_side->currentWidget() == m_editor) {
            closeEditor();
        } else {
            openEditor({}, 0);
        }
    });
    menu->addAction("&Run again", &m_documents, &Documents::run)
        ->setShortcuts({Qt::CTRL | Qt::Key_R, Qt::CTRL | Qt::Key_Return});
    return m_editor;
}

QWidget* MainWindow::makeSide(QMenu* menu) {
    auto* exercise = new ExercisePanel(&m_session, &m_documents, menu);
    connect(exercise, &ExercisePanel::begun, this, [this](const QString& fileName) { openEditor(fileName, 0); });
    connect(exercise, &ExercisePanel::left, this, &MainWindow::closeEditor);
    return split(Qt::Vertical, {{exercise, 31}, {split(Qt::Vertical, {{m_side, 50}}), 69}});
}

void MainWindow::openEditor(const QString& fileName, int line) {
    if (m_documents.all().empty()) {
        return;
    }
    if (m_side->currentWidget() != m_editor) {
        m_widthsWithoutEditor = isVisible() ? m_columns->sizes() : sharesWithSide(sideShare);
        m_side->setCurrentWidget(m_editor);
        m_columns->setSizes(sharesWithSide(editorShare));
    }
    m_editor->goTo(fileName, line);
}

void MainWindow::closeEditor() {
    if (m_side->currentWidget() != m_editor) {
        return;
    }
    m_side->setCurrentIndex(0);
    m_columns->setSizes(m_widthsWithoutEditor);
    centralWidget()->setFocus();
}

void MainWindow::greetExperiment() {
    const Experiment& experiment = m_session.choices.experiment().value();
    setWindowTitle(toQt(experiment.title) + " – Lanescope");
    m_findings->setHasFix(experiment.isPitfall);
    if (m_documents.all().empty()) {
        closeEditor();
    }
    // Edits to a lesson wait behind the source panel's button: a lecture should not open on them.
    for (const Document& document : m_documents.all()) {
        if (m_documents.awaitsRun(document) && !document.isLessonFile()) {
            openEditor(toQt(document.name()), 0);
        }
    }
}

} // namespace lanescope
