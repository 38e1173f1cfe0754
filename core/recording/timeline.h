#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// A place in a recording: just after a step or, with no step, just before the pass starts.
struct Position {
    PassIndex pass;
    std::optional<StepIndex> step;

    auto operator<=>(const Position&) const = default;
};

enum class Stride : std::uint8_t { Statement, Barrier, Pass };
enum class Direction : std::uint8_t { Backward, Forward };

/// The positions that playing stops at: the start of each pass, and each step that is not folded away.
class Timeline {
public:
    Timeline() = default;
    /// Control steps, and barriers that all work-items reach, are folded away unless `everyStatement`.
    Timeline(const Recording& recording, bool everyStatement);

    /// Ascending. Empty only if no pass ran.
    [[nodiscard]] const std::vector<Position>& stops() const { return m_stops; }
    /// The last stop at or before a position, which may itself be folded away.
    [[nodiscard]] std::size_t stopAt(Position position) const;
    /// Stays put at either end. Going by barrier lands on the barrier's own step.
    [[nodiscard]] Position move(Position from, Stride stride, Direction direction) const;

private:
    std::vector<Position> m_stops;
    std::vector<Position> m_barriers;
};

/// The place in `to` that matches a place in `from`: the same pass, statement and iteration if it has them.
Position matchingPosition(const Recording& from, Position position, const Recording& to);

/// The event that a witness stands for, if its group is traced.
std::optional<EventIndex> locate(const Trace& trace, const Witness& witness);

/// The step of a finding's first witness, if its group is traced.
std::optional<Position> positionOf(const Recording& recording, const Finding& finding);

} // namespace lanescope
