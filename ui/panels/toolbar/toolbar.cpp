#include "ui/panels/toolbar/toolbar.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/toolbar/device_picker.h"
#include "ui/panels/toolbar/input_picker.h"
#include "ui/panels/toolbar/lesson_picker.h"
#include "ui/panels/toolbar/parameter_bar.h"
#include "ui/panels/toolbar/verdict_button.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QShortcut>

namespace lanescope {

Toolbar::Toolbar(Session* session, const Commands& commands) {
    setRole(this, "bar");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 9, 10, 9);
    row->setSpacing(0);
    const auto addPicker = [this, row](Picker* picker, const QKeySequence& key) {
        QLabel* label = makeLabel(picker->accessibleName(), "muted");
        label->setContentsMargins(0, 0, 7, 0);
        label->setMinimumWidth(1);
        m_optionalLabels.push_back(label);
        row->addWidget(label);
        row->addWidget(picker);
        row->addSpacing(8);
        connect(new QShortcut(key, this), &QShortcut::activated, picker, &QPushButton::click);
    };
    addPicker(new LessonPicker(&session->choices, commands.openFile), Qt::CTRL | Qt::Key_K);
    addPicker(new InputPicker(&session->choices, &session->runs, commands.openData), Qt::CTRL | Qt::Key_I);
    // With a stretch, it is the first to give way and the last to grow.
    row->addWidget(new ParameterBar(&session->choices), 1);
    addPicker(new DevicePicker(&session->devices, &session->choices, &session->cursor), Qt::CTRL | Qt::Key_D);
    row->addStretch();

    auto* verdict = new VerdictButton(&session->cursor);
    m_verdict = verdict;
    row->addWidget(verdict);
    row->addSpacing(4);
    connect(verdict, &QPushButton::clicked, this, &Toolbar::verdictClicked);
    connect(&session->runs, &Runs::slownessChanged, verdict, [verdict](bool /*isSlow*/, bool isStale) {
        if (isStale) {
            verdict->hide();
        }
    });
    connect(&session->runs, &Runs::stateChanged, verdict, [verdict, runs = &session->runs] {
        // A lost link leaves an earlier picture, whose verdict says nothing of the latest edit.
        if (runs->failure()) {
            verdict->hide();
        }
    });

    QPushButton* present = makeButton("Present", "present", "primary");
    present->setToolTip("Present on the whole screen (F5)");
    present->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(present, &QPushButton::clicked, commands.present, &QAction::trigger);
    row->addWidget(present);
    row->addSpacing(4);

    QPushButton* menu = makeButton({}, "menu");
    menu->setIcon(QIcon(":/icons/menu.svg"));
    menu->setAccessibleName("Menu");
    attachMenu(menu, commands.menu);
    menu->setShortcut(Qt::Key_F10);
    menu->setToolTip("Menu (F10)");
    menu->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    row->addWidget(menu);
}

bool Toolbar::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        fitLabels();
    }
    return QFrame::event(event);
}

void Toolbar::fitLabels() {
    // The verdict comes and goes with each run, and the pickers must not move with it.
    constexpr int usualVerdictWidth = 190;
    int wanted = layout()->sizeHint().width() - (m_verdict->isHidden() ? 0 : m_verdict->sizeHint().width()) +
                 std::max(themeOf(this).scaled(usualVerdictWidth), m_verdict->sizeHint().width());
    for (const QLabel* label : m_optionalLabels) {
        wanted += label->isHidden() ? label->sizeHint().width() : 0;
    }
    for (QLabel* label : m_optionalLabels) {
        label->setVisible(wanted <= width());
    }
}

} // namespace lanescope
