#include "ui/panels/transport/player.h"

#include "core/analysis/cost/turns.h"

namespace lanescope {
namespace {

constexpr double travelMilliseconds = 700;
constexpr double restMilliseconds = 300;

} // namespace

QList<QKeySequence> keysFor(FoldMove move) {
    if (move == FoldMove::Over) {
        return {Qt::Key_O};
    }
    return move == FoldMove::Into ? QList<QKeySequence>{Qt::Key_I, Qt::Key_F11}
                                  : QList<QKeySequence>{Qt::Key_U, Qt::SHIFT | Qt::Key_F11};
}

Player::Player(Cursor* cursor, QObject* parent, Course* course) : QObject(parent), m_cursor(cursor), m_course(course) {
    m_travel.setStartValue(0.0);
    m_travel.setEndValue(1.0);
    m_rest.setSingleShot(true);
    connect(&m_travel, &QVariantAnimation::valueChanged, this, [this](const QVariant& phase) {
        if (m_travel.state() == QAbstractAnimation::Running) {
            m_cursor->setPosition(m_target, phase.toDouble());
        }
    });
    connect(&m_travel, &QVariantAnimation::finished, this, &Player::rest);
    connect(&m_rest, &QTimer::timeout, this, &Player::playNext);
    connect(cursor, &Cursor::positionChanged, this, &Player::followCursor);
    connect(cursor, &Cursor::recordingChanged, this, [this] {
        m_travel.stop();
        m_target = m_cursor->position();
        // A rerun plays on from the same step; another experiment starts at rest.
        if (!m_cursor->hasPasses() || m_target == Position()) {
            setPlaying(false);
        }
        rest();
    });
}

bool Player::canMove(Stride stride, Direction direction) const {
    if (m_course != nullptr && stride == Stride::Statement) {
        return m_cursor->hasPasses() && m_course->canMove(direction);
    }
    return m_cursor->hasPasses() &&
           m_cursor->timeline().move(m_cursor->position(), stride, direction) != m_cursor->position();
}

bool Player::canMove(FoldMove move) const {
    return m_cursor->timeline().allows(m_cursor->position(), move) ||
           (move == FoldMove::Over && canMove(Stride::Statement, Direction::Forward));
}

void Player::togglePlaying() {
    if (m_playing || !m_cursor->hasPasses()) {
        // Values on their way still arrive, so that the paused frame makes sense.
        setPlaying(false);
        return;
    }
    const bool atEnd = !canMove(Stride::Statement, Direction::Forward);
    if (atEnd) {
        goToEnd(Direction::Backward);
    }
    setPlaying(true);
    if (atEnd) {
        rest();
    } else {
        playNext();
    }
}

void Player::step(Stride stride, Direction direction) {
    setPlaying(false);
    if (!canMove(stride, direction)) {
        return;
    }
    const Position next = move(stride, direction);
    if (stride == Stride::Statement && direction == Direction::Forward) {
        travelTo(next);
    } else {
        m_cursor->setPosition(next);
    }
}

void Player::step(FoldMove move) {
    if (!m_cursor->timeline().allows(m_cursor->position(), move)) {
        if (move == FoldMove::Over) {
            step(Stride::Statement, Direction::Forward);
        }
        return;
    }
    setPlaying(false);
    m_travel.stop();
    Timeline timeline = m_cursor->timeline();
    m_target = timeline.make(m_cursor->position(), move);
    m_cursor->setFolds(timeline, m_target, 0);
    startTravel();
}

void Player::goToEnd(Direction direction) {
    setPlaying(false);
    if (!m_cursor->hasPasses()) {
        return;
    }
    m_travel.stop();
    const std::vector<Position>& stops = m_cursor->timeline().stops();
    m_cursor->setPosition(m_course != nullptr               ? m_course->goToEnd(direction)
                          : direction == Direction::Forward ? stops.back()
                                                            : stops.front());
}

Position Player::move(Stride stride, Direction direction) {
    return m_course != nullptr && stride == Stride::Statement
               ? m_course->move(direction)
               : m_cursor->timeline().move(m_cursor->position(), stride, direction);
}

void Player::setPlaying(bool playing) {
    m_rest.stop();
    if (std::exchange(m_playing, playing) != playing) {
        emit playingChanged();
    }
}

void Player::playNext() {
    if (canMove(Stride::Statement, Direction::Forward)) {
        travelTo(move(Stride::Statement, Direction::Forward));
    } else {
        setPlaying(false);
    }
}

void Player::travelTo(Position position) {
    m_travel.stop();
    m_target = position;
    m_cursor->setPosition(position, 0);
    startTravel();
}

void Player::startTravel() {
    double slowness = 1;
    if (const Step* step = m_cursor->step()) {
        const Recording& recording = *m_cursor->recording();
        const Trace& trace = *recording.passes[m_cursor->position().pass].trace;
        slowness = Turns(*recording.program, trace, *step, m_cursor->costView()).slowness();
    }
    m_travel.setDuration(static_cast<int>(slowness * travelMilliseconds / m_speed));
    m_travel.start();
}

void Player::arrive() {
    m_travel.stop();
    m_cursor->setPosition(m_cursor->position());
}

void Player::rest() {
    if (m_playing) {
        m_rest.start(static_cast<int>(restMilliseconds / m_speed));
    }
}

void Player::followCursor() {
    if (m_cursor->position() == m_target) {
        return;
    }
    m_target = m_cursor->position();
    m_travel.stop();
    setPlaying(false);
}

} // namespace lanescope
