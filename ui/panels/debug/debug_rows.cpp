#include "ui/panels/debug/debug_rows.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>

namespace lanescope {
namespace {

QPushButton* makeSignButton(const QString& sign, const char* name, const QString& meaning) {
    QPushButton* button = makeButton(sign, name, "sign");
    button->setAccessibleName(meaning);
    button->setToolTip(meaning);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

/// A change of role restyles the widget, which is too slow for every step.
void showAs(QLabel* label, const QString& text, const char* role) {
    label->setText(text);
    if (label->property("role") != role) {
        setRole(label, role);
    }
}

} // namespace

void leaveField(QLineEdit* field) {
    field->setModified(false);
    field->clearFocus();
}

DebugRow::DebugRow(Debugger* debugger, std::size_t index, const char* name, const QString& accessibleName)
    : m_debugger(debugger), m_index(index), m_field(makeLineEdit(name, accessibleName)) {
    setRole(m_field, "formula");
}

void DebugRow::edit() {
    m_field->setFocus();
    m_field->selectAll();
}

BreakpointRow::BreakpointRow(Debugger* debugger, std::size_t index)
    : DebugRow(debugger, index, "condition", "Condition"), m_switch(new QCheckBox), m_flaw(makeParagraph({}, "flaw")) {
    m_switch->setObjectName("breakpoint");
    m_switch->setFocusPolicy(Qt::TabFocus);
    m_flaw->setObjectName("conditionFlaw");
    m_field->setPlaceholderText("Always, or if…");
    m_field->setToolTip("A condition in OpenCL C, such as get_local_id(0) == 3 && sum > 100");
    QPushButton* remove = makeSignButton("×", "removeBreakpoint", "Remove the breakpoint");

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(m_switch);
    row->addWidget(m_field, 1);
    row->addWidget(remove);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(1);
    column->addLayout(row);
    column->addWidget(m_flaw);

    const auto change = [this] {
        m_debugger->changeBreakpoint(m_index, m_field->text().toStdString(), m_switch->isChecked());
    };
    connect(m_switch, &QCheckBox::clicked, this, change);
    connect(m_field, &QLineEdit::textEdited, this, change);
    connect(m_field, &QLineEdit::returnPressed, this, [this] { leaveField(m_field); });
    connect(m_field, &QLineEdit::editingFinished, this, [this] {
        m_field->setModified(false);
        refresh();
    });
    connect(remove, &QPushButton::clicked, this, [this] { m_debugger->removeBreakpoint(m_index); });
}

void BreakpointRow::refresh() {
    const std::vector<debug::Breakpoint>& all = m_debugger->breakpoints();
    if (m_index >= all.size()) {
        return;
    }
    const debug::Breakpoint& breakpoint = all[m_index];
    const QString file = toQt(breakpoint.fileName);
    const QString start = all.front().fileName == all.back().fileName ? "Line " : withoutMnemonics(file) + ":";
    m_switch->setText(start + QString::number(breakpoint.line));
    m_switch->setToolTip(plainToolTip(file));
    m_switch->setChecked(breakpoint.isEnabled);
    if (m_field->text() != toQt(breakpoint.condition)) {
        m_field->setText(toQt(breakpoint.condition));
    }
    // What is half typed is not yet wrong.
    const bool judges = m_debugger->cursor().hasPasses() && !m_field->isModified();
    m_flaw->setText(judges ? toQt(debug::flawOf(*m_debugger->names(), breakpoint)) : "");
    m_flaw->setVisible(!m_flaw->text().isEmpty());
}

WatchRow::WatchRow(Debugger* debugger, Searcher* searcher, std::size_t index)
    : DebugRow(debugger, index, "watch", "Watch"), m_value(makeParagraph()),
      m_remove(makeSignButton("×", "removeWatch", "Remove the watch")) {
    m_field->setPlaceholderText("Watch a variable, a cell or an expression");
    m_value->setObjectName("watchValue");
    m_value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_value->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    row->addWidget(m_field, 2, Qt::AlignTop);
    row->addWidget(m_value, 3);
    for (const Direction direction : {Direction::Backward, Direction::Forward}) {
        QPushButton* button = direction == Direction::Forward
                                  ? makeSignButton("→", "nextChange", "Run to its next change")
                                  : makeSignButton("←", "previousChange", "Run back to its previous change");
        connect(button, &QPushButton::clicked, this,
                [this, searcher, direction] { searcher->runToChange(m_debugger->watches().at(m_index), direction); });
        row->addWidget(button, 0, Qt::AlignTop);
        m_runButtons.push_back(button);
    }
    row->addWidget(m_remove, 0, Qt::AlignTop);

    const auto commit = [this] {
        if (m_field->isModified()) {
            m_field->setModified(false);
            m_debugger->setWatch(m_index, m_field->text().toStdString());
        }
    };
    connect(m_field, &QLineEdit::editingFinished, this, commit);
    connect(m_field, &QLineEdit::returnPressed, this, [this, commit] {
        commit();
        leaveField(m_field);
    });
    connect(m_remove, &QPushButton::clicked, this, [this] { m_debugger->setWatch(m_index, ""); });
}

void WatchRow::refresh() {
    const std::string watch = m_index < m_debugger->watches().size() ? m_debugger->watches()[m_index] : "";
    if (!m_field->isModified() && m_field->text() != toQt(watch)) {
        m_field->setText(toQt(watch));
    }
    // A long expression takes room from its value, and shows its start.
    constexpr std::size_t longestShortWatch = 12;
    qobject_cast<QHBoxLayout*>(layout())->setStretchFactor(m_field, watch.size() > longestShortWatch ? 5 : 2);
    if (!m_field->hasFocus()) {
        m_field->setCursorPosition(0);
    }
    bool canRun = !watch.empty() && m_debugger->item();
    try {
        if (canRun) {
            showValue(watch);
        } else {
            showAs(m_value, "Nothing is traced", "muted");
        }
    } catch (const InputError& error) {
        showAs(m_value, error.what(), "flaw");
        canRun = false;
    }
    for (QPushButton* button : m_runButtons) {
        button->setEnabled(canRun);
        button->setVisible(!watch.empty());
    }
    m_value->setVisible(!watch.empty());
    m_remove->setVisible(!watch.empty());
}

void WatchRow::showValue(const std::string& watch) {
    const std::shared_ptr<const debug::Names> names = m_debugger->names();
    const debug::Formula formula = debug::parseFormula(watch);
    names->check(formula, std::nullopt);
    const Cursor& cursor = m_debugger->cursor();
    const Fold* fold = cursor.timeline().foldAt(cursor.position());
    const debug::Change change = debug::changeOver(*names, formula, fold != nullptr ? fold->first : cursor.position(),
                                                   {cursor.position(), m_debugger->item().value()});
    if (!change.now.isKnown) {
        showAs(m_value, toQt(change.now.text), "muted");
    } else if (change.before == change.now) {
        showAs(m_value, toQt(change.now.text), "code");
    } else {
        const bool isShort = change.before.isKnown && !change.now.text.starts_with('{');
        showAs(m_value, toQt(isShort ? change.before.text + " → " + change.now.text : change.now.text), "changed");
    }
}

} // namespace lanescope
