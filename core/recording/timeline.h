#pragma once

#include "core/recording/folds/fold.h"

namespace lanescope {

enum class Stride : std::uint8_t { Statement, Barrier, Pass };
/// What a debugger does with a call, done with a fold.
enum class FoldMove : std::uint8_t { Into, Over, Out };

/// The positions that playing stops at: the start of each pass, and each step that is shown. A closed fold has one
/// stop, at the last of those that it would have.
class Timeline {
public:
    Timeline() = default;
    /// Control steps, and barriers that all work-items reach, are left out unless `everyStatement`. With either flag,
    /// all folds start open.
    Timeline(const Recording& recording, bool everyStatement, bool unfolded = false);

    /// Ascending. Empty only if no pass ran.
    [[nodiscard]] const std::vector<Position>& stops() const { return m_stops; }
    /// The stop of the closed fold that holds a position, or else the last stop at or before it.
    [[nodiscard]] std::size_t stopAt(Position position) const;
    /// Whether a position is a stop once the folds around it are open.
    [[nodiscard]] bool isShown(Position position) const;
    /// Stays put at either end. Going by barrier lands on the barrier's own step.
    [[nodiscard]] Position move(Position from, Stride stride, Direction direction) const;

    /// The closed fold that a stop stands for. Null for any other position.
    [[nodiscard]] const Fold* foldAt(Position stop) const;
    /// For such a stop, the first step of its pass that it stands for.
    [[nodiscard]] std::optional<StepIndex> firstStepAt(Position stop) const;
    /// The stops that a fold would have with all in it open.
    [[nodiscard]] std::span<const Position> stopsIn(const Fold& fold) const;
    [[nodiscard]] bool isFoldedLike(const Timeline& other) const { return m_closed == other.m_closed; }

    [[nodiscard]] bool allows(Position from, FoldMove move) const { return foldFor(from, move).has_value(); }
    /// Opens or closes the fold that the move is about, if there is one, and gives the stop to go to.
    Position make(Position from, FoldMove move);
    /// Opens the folds that hold a position. False if none was closed.
    bool reveal(Position position);
    /// Opens and closes what the user did in another run of the same experiment.
    void keepChoicesOf(const Timeline& earlier);

private:
    void listStops();
    /// Outermost first.
    [[nodiscard]] std::vector<FoldIndex> foldsAround(Position position) const;
    [[nodiscard]] std::optional<FoldIndex> closedAround(Position position) const;
    [[nodiscard]] std::optional<FoldIndex> foldFor(Position from, FoldMove move) const;
    /// The stops that a fold has now.
    [[nodiscard]] std::size_t pressesIn(FoldIndex fold) const;

    std::vector<Position> m_unfoldedStops;
    std::vector<Position> m_unfoldedBarriers;
    Folds m_folds;
    /// One for each fold.
    std::vector<bool> m_closed;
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
