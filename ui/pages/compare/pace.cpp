#include "ui/pages/compare/pace.h"

#include <QScopedValueRollback>
#include <QTimer>

#include <algorithm>

namespace lanescope {

Pace::Pace(Cursor* left, Cursor* right) : m_sides{left, right} {
    for (std::size_t side = 0; side < m_sides.size(); ++side) {
        const auto later = [this](std::size_t leader) {
            // A cursor must not be moved while it is still announcing a change.
            if (!m_isLeading) {
                QTimer::singleShot(0, this, [this, leader] { catchUpWith(leader); });
            }
        };
        // A click in a picture may go to another pass, but a new run on the right joins the left where that is.
        connect(m_sides.at(side), &Cursor::positionChanged, this,
                [this, side, later, known = m_sides.at(side)->recording().get()]() mutable {
                    const Recording* shown = m_sides.at(side)->recording().get();
                    later(std::exchange(known, shown) == shown ? side : 0);
                });
    }
    connect(&m_cursor, &Cursor::foldsChanged, this, &Pace::pairUp);
    connect(&m_cursor, &Cursor::positionChanged, this, &Pace::moveSides);
    connect(&m_cursor, &Cursor::phaseChanged, this, &Pace::moveSides);
    m_cursor.setEveryStatement(left->everyStatement());
    catchUpWith(0);
}

void Pace::setSuspended(bool suspended) {
    if (std::exchange(m_isSuspended, suspended) && !suspended) {
        catchUpWith(0);
    }
}

void Pace::pairUp() {
    const auto timelineOf = [this](std::size_t side) -> const Timeline& {
        const bool isMirrored = side == m_longer && m_cursor.recording() == m_sides.at(side)->recording();
        return isMirrored ? m_cursor.timeline() : m_sides.at(side)->timeline();
    };
    m_pairs.clear();
    if (m_sides[0]->hasPasses() && m_sides[1]->hasPasses()) {
        m_pairs = pairStops(*m_sides[0]->recording(), timelineOf(0), *m_sides[1]->recording(), timelineOf(1));
    } else {
        for (const Position stop : timelineOf(m_longer).stops()) {
            m_pairs.push_back({stop, stop});
        }
    }
    m_index = std::min(m_index, m_pairs.empty() ? 0 : m_pairs.size() - 1);
}

void Pace::seek(std::size_t side, Position position) {
    if (m_pairs.empty()) {
        return;
    }
    const auto later =
        std::ranges::upper_bound(m_pairs, position, {}, [side](const auto& pair) { return pair.at(side); });
    const Position stop = (later == m_pairs.begin() ? *later : later[-1]).at(side);
    if (m_pairs[m_index].at(side) != stop) {
        m_index =
            std::ranges::find(m_pairs, stop, [side](const auto& pair) { return pair.at(side); }) - m_pairs.begin();
        m_travels = {true, true};
    }
}

void Pace::catchUpWith(std::size_t side) {
    if (m_isSuspended) {
        return;
    }
    {
        const QScopedValueRollback leading(m_isLeading, true);
        m_sides[1]->setEveryStatement(m_sides[0]->everyStatement());
        m_sides[1]->setUnfolded(m_sides[0]->unfolded());
        m_longer = m_sides[1]->timeline().stops().size() > m_sides[0]->timeline().stops().size() ? 1 : 0;
        const Cursor& longer = *m_sides.at(m_longer);
        if (!longer.hasPasses()) {
            m_pairs.clear();
            m_cursor.setRecording(nullptr);
            return;
        }
        m_cursor.mirror(longer, longer.position());
        pairUp();
        const std::size_t leader = m_sides.at(side)->hasPasses() ? side : m_longer;
        seek(leader, m_sides.at(leader)->position());
        if (leader != m_longer) {
            m_cursor.setPosition(m_pairs[m_index].at(m_longer));
        }
    }
    moveSides();
}

bool Pace::canMove(Direction direction) const {
    return direction == Direction::Forward ? m_index + 1 < m_pairs.size()
                                           : m_index > 0 || m_cursor.position() != Position();
}

Position Pace::move(Direction direction) {
    if (direction == Direction::Forward) {
        return goTo(m_index + 1, true);
    }
    // A barrier lies after the stop that it counts as.
    return goTo(m_cursor.position() == m_pairs[m_index].at(m_longer) ? m_index - 1 : m_index, false);
}

Position Pace::goToEnd(Direction direction) {
    return goTo(direction == Direction::Forward ? m_pairs.size() - 1 : 0, false);
}

Position Pace::goTo(std::size_t index, bool travels) {
    for (std::size_t side = 0; side < m_sides.size(); ++side) {
        m_travels.at(side) = travels && m_pairs[index].at(side) != m_pairs[m_index].at(side);
    }
    m_index = index;
    const Position position = m_pairs[index].at(m_longer);
    if (position == m_cursor.position()) {
        // The longer run waits, so nothing else will tell of the move.
        emit m_cursor.positionChanged();
    }
    return position;
}

void Pace::moveSides() {
    if (m_isLeading || m_isSuspended || !m_cursor.hasPasses() ||
        m_cursor.recording() != m_sides.at(m_longer)->recording()) {
        return;
    }
    const QScopedValueRollback leading(m_isLeading, true);
    if (m_sides[0]->everyStatement() != m_cursor.everyStatement()) {
        for (Cursor* side : m_sides) {
            side->setEveryStatement(m_cursor.everyStatement());
        }
        pairUp();
    }
    seek(m_longer, m_cursor.position());
    const auto phaseOf = [this](std::size_t side) { return m_travels.at(side) ? m_cursor.phase() : 1; };
    m_sides.at(m_longer)->setFolds(m_cursor.timeline(), m_cursor.position(), phaseOf(m_longer));
    Cursor& shorter = *m_sides.at(1 - m_longer);
    // It may have a newer recording than the pairs are of.
    if (const Position position = m_pairs[m_index].at(1 - m_longer); shorter.timeline().isShown(position)) {
        shorter.setPosition(position, phaseOf(1 - m_longer));
    }
}

} // namespace lanescope
