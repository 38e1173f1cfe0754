#include "ui/pages/lecture/lecture_tour.h"

#include "ui/kit/controls/controls.h"

#include <QScopedValueRollback>

namespace lanescope {

LectureTour::LectureTour(Lectern* lectern, Presentation* presentation, std::optional<Walk::Arrival> arrival)
    : m_lectern(lectern), m_walk(&presentation->walk()), m_isOnDetour(!arrival) {
    connect(m_walk, &Walk::ranOut, this, [this](Direction direction) {
        if (!m_awaited) {
            goOn(direction, direction == Direction::Forward ? Walk::Arrival::First : Walk::Arrival::Last);
        }
    });
    addShortcut(presentation, {Qt::CTRL | Qt::Key_PageDown},
                [this] { goOn(Direction::Forward, Walk::Arrival::First); });
    addShortcut(presentation, {Qt::CTRL | Qt::Key_PageUp}, [this] { goOn(Direction::Backward, Walk::Arrival::First); });
    connect(&m_walk->session(0)->choices, &Choices::startedOver, this, [this] {
        if (!m_isArriving) {
            m_isOnDetour = true;
            m_awaited.reset();
            m_patience.stop();
        }
    });
    connect(lectern, &Lectern::stopHasRun, this, [this](std::size_t stop) {
        // A chart is shown again once it has been measured.
        if (stop == m_lectern->current() && !m_isOnDetour && (m_awaited || m_lectern->shown(stop)->chart)) {
            arrive();
        }
    });
    m_patience.setSingleShot(true);
    m_patience.callOnTimeout(this, [this] {
        const std::size_t stop = m_lectern->current();
        const Lecture& lecture = m_lectern->lecture().value();
        const std::string& title = lecture.stops[stop].title;
        const Stop words{.title = title.empty() ? lecture.title : title, .note = "Running…"};
        m_walk->arriveAt(std::make_shared<const ShownStop>(
                             ShownStop{.stop = words, .number = stop + 1, .count = lecture.stops.size()}),
                         Walk::Arrival::First);
    });
    lectern->setRunsAhead(true);
    if (arrival) {
        goTo(lectern->current(), *arrival);
    }
}

LectureTour::~LectureTour() {
    m_lectern->setRunsAhead(false);
}

void LectureTour::goOn(Direction direction, Walk::Arrival arrival) {
    const std::size_t stop = m_lectern->current();
    if (direction == Direction::Forward && stop + 1 < m_lectern->lecture().value().stops.size()) {
        goTo(stop + 1, arrival);
    } else if (m_isOnDetour) {
        goTo(stop, arrival);
    } else if (direction == Direction::Backward && stop > 0) {
        goTo(stop - 1, arrival);
    }
}

void LectureTour::goTo(std::size_t stop, Walk::Arrival arrival) {
    m_isOnDetour = false;
    m_awaited = arrival;
    m_lectern->goTo(stop);
    if (m_lectern->shown(stop)) {
        arrive();
    } else {
        m_patience.start(std::chrono::milliseconds(200));
    }
}

void LectureTour::arrive() {
    const QScopedValueRollback arriving(m_isArriving, true);
    m_patience.stop();
    m_walk->arriveAt(m_lectern->shown(m_lectern->current()),
                     std::exchange(m_awaited, std::nullopt).value_or(Walk::Arrival::First));
}

} // namespace lanescope
