#pragma once

#include "ui/model/cursor.h"

#include <QKeySequence>
#include <QTimer>
#include <QVariantAnimation>

namespace lanescope {

QList<QKeySequence> keysFor(FoldMove move);

/// Where single steps lead, for a cursor that stands for more than its own run. Each move gives that cursor's next
/// position, which may be the one that it has.
class Course {
public:
    virtual ~Course() = default;

    [[nodiscard]] virtual bool canMove(Direction direction) const = 0;
    virtual Position move(Direction direction) = 0;
    virtual Position goToEnd(Direction direction) = 0;
};

/// Moves the cursor in time: it steps, lets a step's values travel, and plays on.
class Player : public QObject {
    Q_OBJECT

public:
    Player(Cursor* cursor, QObject* parent, Course* course = nullptr);

    [[nodiscard]] bool isPlaying() const { return m_playing; }
    [[nodiscard]] bool canMove(Stride stride, Direction direction) const;
    [[nodiscard]] bool canMove(FoldMove move) const;

    /// At the end, playing starts over.
    void togglePlaying();
    void step(Stride stride, Direction direction);
    /// With no fold to pass, going over is a plain step.
    void step(FoldMove move);
    void goToEnd(Direction direction);
    /// Lets the values of a step travel, even if it is the current one.
    void travelTo(Position position);
    /// Puts the values that are on their way in their places.
    void arrive();
    void pause() { setPlaying(false); }
    /// At 1, a step takes a second.
    void setSpeed(double speed) { m_speed = speed; }

signals:
    void playingChanged();

private:
    Position move(Stride stride, Direction direction);
    void setPlaying(bool playing);
    void startTravel();
    void playNext();
    void rest();
    void followCursor();

    Cursor* m_cursor;
    Course* m_course;
    QVariantAnimation m_travel;
    QTimer m_rest;
    /// Where this player last put the cursor. Anywhere else, the user has taken over.
    Position m_target;
    double m_speed = 1;
    bool m_playing = false;
};

} // namespace lanescope
