#include "ui/pages/compare/compare_page.h"

#include "core/lecture/contrast.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/target_filter.h"
#include "ui/pages/compare/compare_side.h"
#include "ui/pages/compare/difference_marks.h"
#include "ui/pages/compare/differences.h"
#include "ui/pages/present/current_view.h"
#include "ui/pages/present/slide_view.h"
#include "ui/panels/buffers/buffer_grid.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/toolbar/device_picker.h"
#include "ui/panels/toolbar/lesson_picker.h"
#include "ui/panels/transport/transport_bar.h"
#include "ui/slides/slides.h"

#include <QAction>
#include <QBoxLayout>
#include <QStackedWidget>

namespace lanescope {

ComparePage::ComparePage(Session* session, Comparison::Kind kind)
    : m_session(session), m_cursor(&session->cursor), m_comparison(session, kind),
      m_pace(m_cursor, &m_comparison.secondSession().cursor), m_pages(new QStackedWidget), m_lines(new SlideView),
      m_showLines(makeButton({}, "differingLines", "link")), m_summary(makeParagraph()), m_buffers(new BufferGrid) {
    setObjectName("comparison");
    Session* second = &m_comparison.secondSession();
    auto* left = new CompareSide(&session->runs, &session->timing, m_cursor, makeFirstTitle());
    auto* right = new CompareSide(&second->runs, &second->timing, &second->cursor, makeSecondPicker());
    m_lines->setObjectName("linesThatDiffer");
    m_pages->addWidget(new QWidget);
    m_pages->addWidget(m_lines);
    auto* sides = new QHBoxLayout(m_pages->widget(0));
    sides->setContentsMargins(0, 0, 0, 0);
    sides->addWidget(left, 1);
    sides->addWidget(right, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(8);
    column->addWidget(m_pages, 1);
    column->addWidget(makeSummary());
    column->addWidget(new TransportBar(&m_pace.cursor(), &m_pace));

    for (const CompareSide* side : {left, right}) {
        connect(side->diagram(), &DiagramView::inputEdited, &session->choices, &Choices::setInputCell);
    }
    if (kind == Comparison::Kind::Devices) {
        m_marks = {new DifferenceMarks(left->diagram(), m_cursor, right->diagram()),
                   new DifferenceMarks(right->diagram(), &second->cursor, left->diagram())};
        connect(left->diagram(), &DiagramView::groupRequested, &second->runs, &Runs::traceGroups);
        connect(right->diagram(), &DiagramView::groupRequested, &session->runs, &Runs::traceGroups);
    }
    for (const Session* each : {session, second}) {
        connect(&each->runs, &Runs::stateChanged, this, &ComparePage::restartMarks);
        connect(&each->messages, &Messages::reported, m_summary, &QLabel::setText);
    }
    connect(m_cursor, &Cursor::positionChanged, this, &ComparePage::summarize, Qt::QueuedConnection);
    connect(&second->choices, &Choices::lectureChosen, this,
            [this] { m_summary->setText("A lecture cannot be compared. Pick one lesson."); });
    connect(m_showLines, &QPushButton::clicked, this, [this] {
        m_pages->setCurrentIndex(1 - m_pages->currentIndex());
        compareLines();
    });
    restartMarks();
}

ComparePage::~ComparePage() {
    // The widgets follow the comparison's cursors, so they must go before it does.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void ComparePage::showEvent(QShowEvent* /*event*/) {
    m_pace.setSuspended(false);
}

void ComparePage::hideEvent(QHideEvent* /*event*/) {
    m_pace.setSuspended(true);
}

QWidget* ComparePage::makeFirstTitle() {
    auto* title = new ElidedLabel("title");
    const auto refresh = [this, title] {
        const std::optional<DeviceInfo> device = m_cursor->recording() && m_session->choices.isReplay()
                                                     ? m_cursor->recording()->device
                                                     : m_session->devices.current();
        if (m_comparison.kind() == Comparison::Kind::Devices) {
            title->setText(device ? shortNameOf(*device) : "No device");
        } else if (const std::optional<Experiment>& experiment = m_session->choices.experiment()) {
            title->setText(toQt(experiment->title));
        }
    };
    refresh();
    connect(&m_session->runs, &Runs::stateChanged, title, refresh);
    return title;
}

QWidget* ComparePage::makeSecondPicker() {
    Session* second = &m_comparison.secondSession();
    Picker* picker = nullptr;
    if (m_comparison.kind() == Comparison::Kind::Devices) {
        picker = new DevicePicker(&second->devices, &second->choices, &second->cursor);
    } else {
        auto* open = new QAction(this);
        connect(open, &QAction::triggered, this, [this, second] {
            askToOpen(this, "Compare with", {targetFilter()},
                      [second](const std::filesystem::path& path) { second->choices.open(path.native()); });
        });
        picker = new LessonPicker(&second->choices, open, LessonPicker::Lectures::LeftOut);
    }
    picker->setObjectName("comparedWith");
    picker->setAccessibleName("Compare with");
    return picker;
}

QWidget* ComparePage::makeSummary() {
    m_summary->setObjectName("comparisonSummary");
    m_buffers->setObjectName("differingBuffers");
    m_buffers->setAccessibleName("Buffers that differ");
    followTheme(m_buffers, [this](const Theme& theme) { m_buffers->setFixedHeight(theme.scaled(96)); });
    QPushButton* close = makeButton("Stop comparing", "stopComparing", "link");
    close->setToolTip("Back to one run (Esc)");
    connect(close, &QPushButton::clicked, this, &ComparePage::finished);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(15, 0, 8, 0);
    row->addWidget(m_summary, 1);
    row->addWidget(m_showLines);
    row->addWidget(close);
    QFrame* card = makeFrame("card");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(1, 5, 1, 5);
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(m_buffers);
    return card;
}

void ComparePage::restartMarks() {
    for (DifferenceMarks* marks : m_marks) {
        marks->restart(m_comparison.isComplete());
    }
    m_summarized.reset();
    summarize();
    compareLines();
}

void ComparePage::compareLines() {
    Slide slide;
    if (m_comparison.isComplete() && m_session->runs.task() != Runs::Task::Running) {
        slide = Slides(showAsIs({}, *m_session, &m_comparison.secondSession())).slideOf({Frame::Kind::Listing});
    }
    const bool anyDiffers = !slide.sides.empty() && std::ranges::count(slide.sides.front().source,
                                                                       CodeLine::Mark::Differs, &CodeLine::mark) > 0;
    if (!anyDiffers) {
        m_pages->setCurrentIndex(0);
    }
    m_showLines->setVisible(anyDiffers);
    m_showLines->setText(m_pages->currentWidget() == m_lines ? "Back to the pictures" : slide.headline + ": show");
    slide.title.clear();
    m_lines->setSlide(std::move(slide));
}

void ComparePage::summarize() {
    if (std::exchange(m_summarized, m_cursor->position().pass) == m_cursor->position().pass) {
        return;
    }
    const bool comparesCells = m_comparison.isComplete() && !m_marks.empty() && m_cursor->hasPasses();
    m_buffers->setRows(comparesCells
                           ? differingBuffers(*m_cursor->recording(), *m_comparison.secondSession().cursor.recording(),
                                              m_cursor->position().pass)
                           : std::vector<BufferRow>());
    m_buffers->setVisible(!m_buffers->rows().empty());
    if (!m_buffers->rows().empty()) {
        m_buffers->goTo(m_buffers->rows().front().nextDifference(0).value_or(0));
    }
    m_summary->setText(!m_comparison.isComplete() ? "Waiting for both runs."
                       : comparesCells            ? compareResults() + ' ' + compareCells()
                                                  : compareResults());
}

QString ComparePage::compareResults() {
    const Recording& first = *m_cursor->recording();
    const Recording& second = *m_comparison.secondSession().cursor.recording();
    QString words = toQt(lanescope::compareResults(first, second));
    if (!haveSameInput(first, second)) {
        return words;
    }
    if (m_comparison.kind() == Comparison::Kind::Devices && first.device == second.device) {
        words += " Both ran on the same device.";
    }
    if (m_comparison.kind() == Comparison::Kind::Lessons) {
        words += QString(" Passes: %1 against %2.").arg(first.passes.size()).arg(second.passes.size());
    }
    return words;
}

QString ComparePage::compareCells() {
    const PassIndex pass = m_cursor->position().pass;
    const Recording& second = *m_comparison.secondSession().cursor.recording();
    const QString where = QString("In pass %1, ").arg(pass.value + 1);
    if (pass >= second.passes.endKey()) {
        return where + "only the left device ran.";
    }
    const QString buffers =
        m_buffers->rows().empty() ? "Every buffer is the same after it." : "These buffers differ after it:";
    if (m_cursor->recording()->passes[pass].trace->groups != second.passes[pass].trace->groups) {
        return where + "the pictures show different work-groups. " + buffers;
    }
    const std::size_t count = std::max(m_marks.front()->cellsOf(pass).size(), m_marks.back()->cellsOf(pass).size());
    if (count == 0) {
        return where + "no traced cell differs. " + buffers;
    }
    return where + counted(count, "traced cell") + (count == 1 ? " differs" : " differ") + ", marked ≠. " + buffers;
}

} // namespace lanescope
