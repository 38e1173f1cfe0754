#pragma once

#include "core/lecture/alignment.h"
#include "ui/panels/transport/player.h"

namespace lanescope {

/// Steps two cursors together, pass against pass. A transport moves its own cursor, which mirrors the longer run.
class Pace : public QObject, public Course {
public:
    Pace(Cursor* left, Cursor* right);

    [[nodiscard]] Cursor& cursor() { return m_cursor; }
    /// While something else moves the sides.
    void setSuspended(bool suspended);

    [[nodiscard]] bool canMove(Direction direction) const override;
    Position move(Direction direction) override;
    Position goToEnd(Direction direction) override;

private:
    void pairUp();
    /// To the stop that the side is at.
    void catchUpWith(std::size_t side);
    void seek(std::size_t side, Position position);
    Position goTo(std::size_t index, bool travels);
    void moveSides();

    std::array<Cursor*, 2> m_sides;
    Cursor m_cursor;
    std::size_t m_longer = 0;
    std::vector<PairedStop> m_pairs;
    std::size_t m_index = 0;
    /// Whose values are on their way.
    std::array<bool, 2> m_travels{};
    bool m_isLeading = false;
    bool m_isSuspended = false;
};

} // namespace lanescope
