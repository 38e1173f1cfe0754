#pragma once

#include "ui/model/cursor.h"

#include <QFrame>

namespace lanescope {

class Course;
class Player;

/// Play, step and scrub. Its keys work anywhere in the window, except in a widget that is taking text.
class TransportBar : public QFrame {
public:
    explicit TransportBar(Cursor* cursor, Course* course = nullptr);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeStepButton(Stride stride, Direction direction);
    QWidget* makeFoldButton(FoldMove move);
    QWidget* makePlayButton();
    QWidget* makeSpeedButton();
    QWidget* makeEveryStatementButton();

    Cursor* m_cursor;
    Player* m_player;
};

} // namespace lanescope
