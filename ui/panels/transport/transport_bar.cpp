#include "ui/panels/transport/transport_bar.h"

#include "ui/kit/controls/controls.h"
#include "ui/panels/transport/player.h"
#include "ui/panels/transport/scrubber.h"
#include "ui/panels/transport/transport_button.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>
#include <QShortcut>

namespace lanescope {
namespace {

struct StrideControl {
    const char* name;
    TransportButton::Symbol symbol;
    Qt::KeyboardModifier modifier;
};

StrideControl controlOf(Stride stride) {
    if (stride == Stride::Pass) {
        return {"pass", TransportButton::Symbol::Pass, Qt::ControlModifier};
    }
    if (stride == Stride::Barrier) {
        return {"barrier", TransportButton::Symbol::Barrier, Qt::ShiftModifier};
    }
    return {"step", TransportButton::Symbol::Statement, Qt::NoModifier};
}

struct FoldControl {
    const char* name;
    const char* meaning;
    TransportButton::Symbol symbol;
};

FoldControl controlOf(FoldMove move) {
    if (move == FoldMove::Into) {
        return {"Step into", "open the loop or routine that is taken whole", TransportButton::Symbol::Into};
    }
    if (move == FoldMove::Over) {
        return {"Step over", "take the loop or routine that comes next whole", TransportButton::Symbol::Over};
    }
    return {"Step out", "take this loop or routine whole", TransportButton::Symbol::Out};
}

} // namespace

TransportBar::TransportBar(Cursor* cursor, Course* course)
    : m_cursor(cursor), m_player(new Player(cursor, this, course)) {
    setRole(this, "card");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 8, 10, 8);
    row->setSpacing(2);
    for (const Stride stride : {Stride::Pass, Stride::Barrier, Stride::Statement}) {
        row->addWidget(makeStepButton(stride, Direction::Backward));
    }
    row->addWidget(makePlayButton());
    for (const Stride stride : {Stride::Statement, Stride::Barrier, Stride::Pass}) {
        row->addWidget(makeStepButton(stride, Direction::Forward));
    }
    row->addSpacing(8);
    for (const FoldMove move : {FoldMove::Into, FoldMove::Over, FoldMove::Out}) {
        row->addWidget(makeFoldButton(move));
    }
    row->addSpacing(14);
    row->addWidget(new Scrubber(cursor), 1);
    row->addSpacing(8);
    row->addWidget(makeEveryStatementButton());
    row->addWidget(makeSpeedButton());

    addShortcut(this, {Qt::Key_Home}, [this] { m_player->goToEnd(Direction::Backward); });
    addShortcut(this, {Qt::Key_End}, [this] { m_player->goToEnd(Direction::Forward); });
}

void TransportBar::hideEvent(QHideEvent* /*event*/) {
    // Whatever takes its place steps by itself.
    m_player->pause();
}

QWidget* TransportBar::makeStepButton(Stride stride, Direction direction) {
    const StrideControl control = controlOf(stride);
    const bool forward = direction == Direction::Forward;
    const QKeySequence arrow(control.modifier | (forward ? Qt::Key_Right : Qt::Key_Left));
    const QKeySequence clicker(control.modifier | (forward ? Qt::Key_PageDown : Qt::Key_PageUp));
    const auto step = [this, stride, direction] { m_player->step(stride, direction); };
    addShortcut(this, {arrow, clicker}, step);

    auto* button = new TransportButton(control.symbol, direction);
    const QString name = QString(forward ? "Next " : "Previous ") + control.name;
    button->setObjectName(name);
    button->setAccessibleName(name);
    button->setToolTip(name + " (" + arrow.toString() + ")");
    button->setEnabled(false);
    connect(button, &QPushButton::clicked, this, step);
    connect(m_cursor, &Cursor::positionChanged, button,
            [this, button, stride, direction] { button->setEnabled(m_player->canMove(stride, direction)); });
    return button;
}

QWidget* TransportBar::makeFoldButton(FoldMove move) {
    const FoldControl control = controlOf(move);
    const auto step = [this, move] { m_player->step(move); };
    addShortcut(this, keysFor(move), step);

    auto* button = new TransportButton(control.symbol, Direction::Forward);
    button->setObjectName(control.name);
    button->setAccessibleName(control.name);
    button->setToolTip(QString("%1: %2 (%3)").arg(control.name, control.meaning, keysFor(move).front().toString()));
    button->setEnabled(false);
    connect(button, &QPushButton::clicked, this, step);
    connect(m_cursor, &Cursor::positionChanged, button,
            [this, button, move] { button->setEnabled(m_player->canMove(move)); });
    return button;
}

QWidget* TransportBar::makePlayButton() {
    addShortcut(this, {Qt::Key_Space}, [this] { m_player->togglePlaying(); })->setAutoRepeat(false);
    auto* button = new TransportButton(TransportButton::Symbol::Play, Direction::Forward);
    button->setObjectName("play");
    const auto refresh = [this, button] {
        const bool playing = m_player->isPlaying();
        button->setSymbol(playing ? TransportButton::Symbol::Pause : TransportButton::Symbol::Play);
        button->setAccessibleName(playing ? "Pause" : "Play");
        button->setToolTip(button->accessibleName() + " (Space)");
        button->setEnabled(m_cursor->hasPasses());
    };
    refresh();
    connect(button, &QPushButton::clicked, m_player, &Player::togglePlaying);
    connect(m_player, &Player::playingChanged, button, refresh);
    connect(m_cursor, &Cursor::recordingChanged, button, refresh);
    return button;
}

QWidget* TransportBar::makeSpeedButton() {
    QPushButton* button = makeButton("1×", "speed", "plain");
    button->setAccessibleName("Speed");
    button->setToolTip("Speed");
    auto* menu = new QMenu(button);
    auto* speeds = new QActionGroup(menu);
    for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
        const QString text = QString::number(speed) + "×";
        QAction* action = speeds->addAction(menu->addAction(text, this, [this, button, speed, text] {
            m_player->setSpeed(speed);
            button->setText(text);
        }));
        action->setCheckable(true);
        action->setChecked(speed == 1);
    }
    attachMenu(button, menu);
    return button;
}

QWidget* TransportBar::makeEveryStatementButton() {
    QPushButton* button = makeButton("Every statement", "everyStatement", "quiet");
    button->setToolTip("Stop also at barriers, and at statements that only set or test indices");
    button->setCheckable(true);
    button->setChecked(m_cursor->everyStatement());
    connect(button, &QPushButton::clicked, m_cursor, &Cursor::setEveryStatement);
    connect(m_cursor, &Cursor::recordingChanged, button,
            [this, button] { button->setChecked(m_cursor->everyStatement()); });
    return button;
}

} // namespace lanescope
