#include "ui/pages/present/presentation.h"

#include "core/analysis/inquiry/account.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/text/markdown.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/pages/compare/difference_marks.h"
#include "ui/pages/present/presenter_bar.h"
#include "ui/panels/charts/chart_panel.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/inquiry/inquirer.h"
#include "ui/panels/stage/progress_pill.h"
#include "ui/panels/transport/player.h"
#include "ui/plot/chart_view.h"
#include "ui/slides/draw/slide_drawing.h"

#include <QAction>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QShortcut>
#include <QStyle>

namespace lanescope {

Presentation::Presentation(Session* session, Session* second, Commands commands, QWidget* parent)
    : SlideView(parent), m_session(session), m_commands(std::move(commands)), m_walk(session, second),
      m_chart(new ChartView("presentedChart")), m_progress(new ProgressPill(&session->runs)) {
    setObjectName("presentation");
    setAccessibleName("Presentation");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    installEventFilter(this);
    m_chart->setParent(this);
    addSide();
    m_progress->setParent(this);
    m_progress->hide();
    addKeys();

    connect(&m_walk, &Walk::changed, this, &Presentation::refresh);
    connect(m_commands.predict, &QAction::toggled, &m_walk, &Walk::setPredicting);
    connect(&session->messages, &Messages::reported, this, [this](const QString& message) {
        m_message = message;
        refresh();
    });
    followTheme(this, [this](const Theme&) { layOut(); });
    m_walk.setPredicting(m_commands.predict->isChecked());
}

Presentation::~Presentation() {
    // The widgets follow the walk's cursor, so they must go before it does.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void Presentation::takeFocus() {
    // The picture has keys of its own, to zoom and to pick cells.
    DiagramView* first = m_sides.front().view;
    first->isHidden() ? setFocus() : first->setFocus();
}

void Presentation::addKeys() {
    const auto add = [this](const QList<QKeySequence>& keys, const std::function<void()>& action) {
        // A button that is held a little too long must not give the answer away.
        addShortcut(this, keys, action)->setAutoRepeat(false);
    };
    const auto addMove = [&](const QList<QKeySequence>& keys, auto step, auto how) {
        add(keys, [this, step, how] {
            m_message.clear();
            if (m_bar != nullptr) {
                m_bar->hide();
            }
            m_charts != nullptr ? toggleCharts() : (m_walk.*step)(how);
        });
    };
    addMove({Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down, Qt::Key_Space}, &Walk::step, Direction::Forward);
    addMove({Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up, Qt::Key_Backspace}, &Walk::step, Direction::Backward);
    addMove({Qt::CTRL | Qt::Key_Right}, &Walk::goToPass, Direction::Forward);
    addMove({Qt::CTRL | Qt::Key_Left}, &Walk::goToPass, Direction::Backward);
    addMove({Qt::Key_End}, &Walk::goToEnd, Direction::Forward);
    addMove({Qt::Key_Home}, &Walk::goToEnd, Direction::Backward);
    for (const FoldMove way : {FoldMove::Into, FoldMove::Over, FoldMove::Out}) {
        addMove(keysFor(way), &Walk::stepByFold, way);
    }
    add({Qt::Key_P}, [this] { m_commands.predict->toggle(); });
    add({Qt::Key_V}, [this] { nextOverlay(); });
    add({Qt::Key_C}, [this] { toggleCharts(); });
    add({Qt::CTRL | Qt::Key_K}, [this] { bar().openPicker(); });
}

void Presentation::addSide() {
    const std::size_t side = m_sides.size();
    auto* view = new DiagramView(&m_walk.cursor(side), this);
    Inquirer* inquirer = side == 0 ? m_commands.inquirer : new Inquirer(&m_walk.cursor(side), view);
    m_sides.push_back({view, inquirer});
    view->setObjectName("presentedDiagram");
    view->installEventFilter(this);
    view->lower();
    view->setInquiry(inquirer->inquiry());
    if (Session* running = m_walk.session(side)) {
        connect(view, &DiagramView::groupRequested, &running->runs, &Runs::traceGroups);
    }
    connect(view, &DiagramView::inputEdited, this, [this](std::size_t index, const std::string& text) {
        m_walk.takesEdits() ? m_session->choices.setInputCell(index, text)
                            : m_session->messages.report("The input of a lecture's comparison is set in its file.");
    });
    connect(view, &DiagramView::focusChanged, this, [=, this] { m_walk.setFocus(side, view->moment().focus); });
    connect(view, &DiagramView::cellPicked, inquirer, &Inquirer::ask);
    connect(view, &DiagramView::backgroundClicked, inquirer, &Inquirer::dismiss);
    connect(inquirer, &Inquirer::inquiryChanged, view, [=] { view->setInquiry(inquirer->inquiry()); });
    // Queued, since an inquiry also ends with its recording, of which the walk may not have heard yet.
    connect(inquirer, &Inquirer::inquiryChanged, this, &Presentation::refresh, Qt::QueuedConnection);
}

PresenterBar& Presentation::bar() {
    if (m_bar == nullptr) {
        m_bar = new PresenterBar(m_session,
                                 {m_commands.openFile, [this] { nextOverlay(); }, [this] { toggleCharts(); },
                                  [this] { m_commands.predict->toggle(); }, m_commands.leave},
                                 this);
    }
    return *m_bar;
}

void Presentation::nextOverlay() {
    CostView view = m_session->cursor.costView();
    view.overlay = static_cast<CostOverlay>((static_cast<std::size_t>(view.overlay) + 1) % overlayWords.size());
    m_message = "Overlay: " + toQt(overlayWords.at(static_cast<std::size_t>(view.overlay)));
    m_session->cursor.setCostView(view);
}

void Presentation::toggleCharts() {
    if (m_charts != nullptr) {
        delete std::exchange(m_charts, nullptr)->parentWidget();
        takeFocus();
        return;
    }
    QFrame* card = makeFrame("card");
    card->setParent(this);
    m_charts = new ChartPanel(m_session);
    m_charts->enlargeButton()->hide();
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeLabel(slide().title, "title"), 1);
    heading->addWidget(m_charts->tools());
    heading->setContentsMargins(14, 8, 8, 0);
    auto* column = new QVBoxLayout(card);
    column->addLayout(heading);
    column->addWidget(m_charts, 1);
    layOut();
    card->show();
}

void Presentation::refresh() {
    const Slides& slides = m_walk.slides();
    const Frame& frame = m_walk.frame();
    Slide next = slides.slideOf(frame);
    while (m_sides.size() < next.sides.size()) {
        addSide();
    }
    for (std::size_t side = 0; side < m_sides.size(); ++side) {
        m_sides[side].view->setWithheld(frame.withholds(side));
    }
    markDifferences();
    annotate(next);
    m_chart->setChart(slides.stop().chart ? slides.stop().chart->chart : Chart());
    setSlide(std::move(next));
    layOut();
}

void Presentation::markDifferences() {
    const std::vector<ShownRun>& runs = m_walk.slides().stop().runs;
    std::array<std::shared_ptr<const Recording>, 2> compared;
    if (runs.size() > 1 && runs[0].recording->device != runs[1].recording->device &&
        runs[0].recording->plan.title == runs[1].recording->plan.title &&
        m_walk.frame().kind != Frame::Kind::Question) {
        compared = {runs[0].recording, runs[1].recording};
    }
    if (std::exchange(m_marked, compared) == compared) {
        return;
    }
    for (std::size_t side = 0; side < m_sides.size(); ++side) {
        Side& own = m_sides[side];
        if (own.marks == nullptr) {
            own.marks = new DifferenceMarks(own.view, &m_walk.cursor(side), m_sides[1 - side].view);
        }
        own.marks->restart(compared[0] != nullptr);
    }
}

void Presentation::annotate(Slide& slide) const {
    const bool isAsking = slide.kind == Frame::Kind::Question;
    if (slide.kind == Frame::Kind::Words && m_walk.slides().stop().number == 1) {
        slide.footnote = "PageDown goes on, PageUp goes back, and Escape leaves. More buttons wait at the top edge.";
    }
    if (const std::optional<ShownChart>& chart = m_walk.slides().stop().chart;
        chart && !chart->isMeasured && m_session->devices.current()) {
        slide.footnote = "Measuring this device too… " + slide.footnote;
    }
    for (std::size_t side = 0; side < slide.sides.size() && m_walk.frame().hasPictures(); ++side) {
        const std::shared_ptr<const Inquiry>& inquiry = m_sides[side].inquirer->inquiry();
        if (inquiry && inquiry->workItem() == nullptr && !isAsking) {
            const Account account = accountOf(*inquiry);
            slide.title = toQt(account.title);
            slide.note = asMarkdown(toQt(account.writer + ' ' + account.behind + ' ' + account.ahead));
        }
        if (Remark& remark = slide.sides[side].verdict; side + 1 == slide.sides.size() && remark.words.isEmpty()) {
            remark = {isAsking                ? "Next shows the answer"
                      : m_walk.isPredicting() ? "Predicting"
                                              : "",
                      diagram::Role::Written};
        }
    }
    if (!m_message.isEmpty()) {
        slide.note = asMarkdown(m_message);
    }
}

void Presentation::layOut() {
    const SlideLayout where = places();
    const bool wasInPicture = window()->focusWidget() == m_sides.front().view;
    for (std::size_t side = 0; side < m_sides.size(); ++side) {
        DiagramView* view = m_sides[side].view;
        const bool isShown = side < where.sides.size() && !where.sides[side].picture.isEmpty();
        if (isShown) {
            view->setGeometry(inPixels(where.sides[side].picture));
            view->setBareScale(scale() / themeOf(this).textScale);
        }
        view->setVisible(isShown);
    }
    if (const QWidget* focused = window()->focusWidget();
        focused == this || (wasInPicture && focused != m_sides.front().view)) {
        takeFocus();
    }
    m_chart->setVisible(slide().kind == Frame::Kind::Chart);
    m_chart->setGeometry(inPixels(where.body));
    m_progress->setGeometry(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter,
                                                m_progress->sizeHint().expandedTo({width() / 3, 0}), rect()));
    Theme large = themeOf(this);
    large.textScale = chartTextScale * scale();
    for (QWidget* chart : {static_cast<QWidget*>(m_chart), m_charts != nullptr ? m_charts->parentWidget() : nullptr}) {
        if (chart != nullptr && (chart != m_chart || !m_chart->isHidden()) && themeOf(chart) != large) {
            setTheme(chart, large);
        }
    }
    if (m_charts != nullptr) {
        m_charts->parentWidget()->setGeometry(rect());
    }
}

void Presentation::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void Presentation::mousePressEvent(QMouseEvent* event) {
    diagram::DisplayList unused;
    for (std::size_t side = 0; side < slide().sides.size() && m_walk.frame().hasPictures(); ++side) {
        const CodeBlock code = sourceUnder(diagram::Brush(unused), slide(), places(), side);
        if (const std::uint32_t line = code.lineAt(event->position() / scale()); line != 0) {
            const bool goesBack = event->button() == Qt::RightButton || event->modifiers().testFlag(Qt::ShiftModifier);
            m_sides[side].inquirer->runToLine(QString(slide().sides[side].fileName), static_cast<int>(line),
                                              goesBack ? Direction::Backward : Direction::Forward);
            return;
        }
    }
}

bool Presentation::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseMove) {
        // A widget that appears under a resting pointer is told that it has moved.
        const QPointF pointer = static_cast<QMouseEvent*>(event)->globalPosition();
        const bool hasMoved = std::exchange(m_pointer, pointer).value_or(pointer) != pointer;
        // Lower down, the pointer is pointing at something.
        if (hasMoved && mapFromGlobal(pointer).y() < height() / 10.0) {
            bar().wake();
        }
    }
    return false;
}

} // namespace lanescope
