#pragma once

#include "ui/pages/lecture/lectern.h"
#include "ui/pages/present/presentation.h"

namespace lanescope {

/// Takes a presentation from stop to stop. It must go before the presentation does.
class LectureTour : public QObject {
public:
    /// Without an arrival, the presentation shows what the session does, and the lecture goes on after that.
    LectureTour(Lectern* lectern, Presentation* presentation, std::optional<Walk::Arrival> arrival);
    ~LectureTour() override;

    /// Whether the current stop is on show: it has run, and the user has not left it for another experiment.
    [[nodiscard]] bool isAtStop() const { return !m_isOnDetour && !m_awaited; }

private:
    void goOn(Direction direction, Walk::Arrival arrival);
    void goTo(std::size_t stop, Walk::Arrival arrival);
    void arrive();

    Lectern* m_lectern;
    Walk* m_walk;
    /// How to arrive at the current stop, once it has run.
    std::optional<Walk::Arrival> m_awaited;
    /// The last picture stays for a moment, so that a quick run never flickers into view.
    QTimer m_patience;
    bool m_isOnDetour;
    bool m_isArriving = false;
};

} // namespace lanescope
