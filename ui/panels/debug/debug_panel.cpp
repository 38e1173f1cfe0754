#include "ui/panels/debug/debug_panel.h"

#include "core/recording/completeness.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollArea>
#include <QTimer>

namespace lanescope {
namespace {

/// Adds rows at the top of a column, or takes the last away, until there are `count`.
template <class Make>
void fitRows(std::vector<DebugRow*>& rows, QBoxLayout* column, std::size_t count, Make make) {
    for (; rows.size() > count; rows.pop_back()) {
        column->removeWidget(rows.back());
        rows.back()->hide();
        rows.back()->deleteLater();
    }
    while (rows.size() < count) {
        rows.push_back(make(rows.size()));
        column->insertWidget(static_cast<int>(rows.size()) - 1, rows.back());
        rows.back()->show();
    }
    for (DebugRow* row : rows) {
        row->refresh();
    }
}

QString coordinatesText(const Extent& id, std::uint32_t dimensions) {
    QStringList parts;
    for (std::uint32_t axis = 0; axis < dimensions; ++axis) {
        parts << QString::number(id[axis]);
    }
    return parts.join(", ");
}

/// "5, 6", "(5, 6)" or "5 6". With one dimension, commas may group the digits.
std::optional<Extent> coordinatesIn(const QString& text, std::uint32_t dimensions) {
    static const QRegularExpression separators("[\\s(),]+");
    const QStringList parts =
        dimensions == 1 ? QStringList{text.trimmed()} : text.split(separators, Qt::SkipEmptyParts);
    if (parts.size() != dimensions) {
        return std::nullopt;
    }
    Extent id{};
    for (std::uint32_t axis = 0; axis < dimensions; ++axis) {
        const std::optional<std::uint64_t> number = wholeNumberIn(parts[axis]);
        if (!number) {
            return std::nullopt;
        }
        id[axis] = *number;
    }
    return id;
}

/// Empty if every group of every pass is traced.
QString tracedShareText(const Recording& recording, PassIndex pass) {
    if (isWhollyTraced(recording, pass)) {
        return isWhollyTraced(recording) ? "" : "In other passes, only the traced work-groups count.";
    }
    return QString("Only %1 of %2 work-groups %3 traced. Type a global id to trace another.")
        .arg(groupedNumber(recording.passes[pass].trace->groups.size()),
             groupedNumber(recording.plan.passes[pass].range.groupCount()),
             recording.passes[pass].trace->groups.size() == 1 ? "is" : "are");
}

} // namespace

DebugPanel::DebugPanel(Debugger* debugger)
    : m_debugger(debugger), m_searcher(new Searcher(debugger, this)), m_tools(new QWidget(this)),
      m_item(makeLineEdit("debugItem", "Global id of the work-item")), m_status(makeParagraph({}, "muted")),
      m_hint(makeParagraph("For a breakpoint, click a line's number in the source, or press F9.", "muted")),
      m_breakpointColumn(new QVBoxLayout), m_watchColumn(new QVBoxLayout) {
    m_status->setObjectName("debugStatus");
    m_breakpointColumn->addWidget(m_hint);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(18);
    for (QBoxLayout* column : {m_breakpointColumn, m_watchColumn}) {
        column->setSpacing(3);
        column->addStretch();
        columns->addLayout(column, 1);
    }
    auto* page = new QVBoxLayout;
    page->setSpacing(3);
    page->addWidget(m_status);
    page->addLayout(columns, 1);
    m_page = makeScrollingPage(page);
    m_page->setAccessibleName("Breakpoints and watches");
    page->setContentsMargins(10, 4, 10, 2);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(0, 0, 0, 2);
    whole->addWidget(m_page);
    makeTools();

    connect(debugger, &Debugger::breakpointsChanged, this, &DebugPanel::listRows);
    connect(debugger, &Debugger::watchesChanged, this, &DebugPanel::listRows);
    connect(debugger, &Debugger::viewChanged, this, &DebugPanel::showValues);
    connect(m_searcher, &Searcher::outcomeChanged, this, &DebugPanel::showStatus);
    listRows();
}

void DebugPanel::makeTools() {
    setRole(m_item, "small");
    m_item->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_item->setToolTip("The work-item whose values are shown. Its work-group is traced if need be.");
    followTheme(m_item, [this](const Theme& theme) { m_item->setFixedWidth(theme.scaled(92)); });
    connect(m_item, &QLineEdit::returnPressed, this, &DebugPanel::chooseTypedItem);
    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins(0, 0, 0, 0);
    tools->addWidget(makeLabel("Global id", "muted"));
    tools->addWidget(m_item);
    for (const Direction direction : {Direction::Backward, Direction::Forward}) {
        const bool forward = direction == Direction::Forward;
        QPushButton* button =
            forward ? makeButton("Continue →", "continue", "quiet") : makeButton("← Back", "continueBack", "quiet");
        button->setToolTip(forward ? "Run to the next breakpoint (F8)" : "Run back to the previous one (Shift+F8)");
        connect(button, &QPushButton::clicked, this, [this, direction] { m_searcher->runToBreakpoint(direction); });
        tools->addWidget(button);
    }
}

void DebugPanel::showEvent(QShowEvent* /*event*/) {
    showValues();
}

void DebugPanel::listRows() {
    fitRows(m_breakpoints, m_breakpointColumn, m_debugger->breakpoints().size(),
            [this](std::size_t index) { return new BreakpointRow(m_debugger, index); });
    fitRows(m_watches, m_watchColumn, m_debugger->watches().size() + 1,
            [this](std::size_t index) { return new WatchRow(m_debugger, m_searcher, index); });
    m_hint->setVisible(m_breakpoints.empty());
    showStatus();
}

void DebugPanel::showValues() {
    if (!isVisible()) {
        return;
    }
    for (DebugRow* row : m_watches) {
        row->refresh();
    }
    const Cursor& cursor = m_debugger->cursor();
    const std::optional<debug::ItemPlace> item = m_debugger->item();
    m_tools->setEnabled(item.has_value());
    if (!item) {
        m_item->clear();
    } else if (!m_item->hasFocus() || !m_item->isModified()) {
        const NdRange& range = cursor.recording()->plan.passes[cursor.position().pass].range;
        m_item->setText(coordinatesText(debug::globalIdOf(range, *item), range.dimensions));
    }
    showStatus();
}

void DebugPanel::showStatus() {
    const Cursor& cursor = m_debugger->cursor();
    const QString coverage = cursor.hasPasses() ? tracedShareText(*cursor.recording(), cursor.position().pass) : "";
    m_status->setText((m_searcher->outcome() + " " + coverage).trimmed());
    if (const char* role = m_searcher->isProblem() ? "flaw" : "muted"; m_status->property("role") != role) {
        setRole(m_status, role);
    }
    // With something to run to, its line is kept, so that the buttons under it stay where they are.
    m_status->setVisible(!m_status->text().isEmpty() || !m_breakpoints.empty() || m_watches.size() > 1);
}

void DebugPanel::chooseTypedItem() {
    const Cursor& cursor = m_debugger->cursor();
    const NdRange& range = cursor.recording()->plan.passes[cursor.position().pass].range;
    const std::optional<Extent> id = coordinatesIn(m_item->text(), range.dimensions);
    if (const std::optional<debug::ItemPlace> place = id ? debug::itemWithId(range, *id) : std::nullopt) {
        leaveField(m_item);
        m_searcher->tell({});
        m_debugger->choose(*place);
        return;
    }
    const debug::ItemPlace last{GroupIndex(range.groupCount() - 1), ItemIndex(range.groupSize() - 1)};
    m_searcher->tell(QString("The global ids of this pass run from %1 to %2.")
                         .arg(coordinatesText(range.offset, range.dimensions),
                              coordinatesText(debug::globalIdOf(range, last), range.dimensions)),
                     true);
}

void DebugPanel::edit(DebugRow* row) {
    row->edit();
    // A new row has no place until the layout has run.
    QTimer::singleShot(0, row, [this, row] { m_page->ensureWidgetVisible(row, 0, 4); });
}

void DebugPanel::editCondition(std::size_t breakpoint) {
    edit(m_breakpoints.at(breakpoint));
}

void DebugPanel::editNewWatch() {
    edit(m_watches.back());
}

} // namespace lanescope
