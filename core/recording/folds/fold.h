#pragma once

#include "core/recording/position.h"

namespace lanescope {

using FoldIndex = Index<struct FoldTag>;

/// A run of steps that can be taken in one press: one execution of a loop, a helper, a routine or a range of
/// statements.
struct Fold {
    /// From those that enclose others of the same extent to those that are enclosed.
    enum class Kind : std::uint8_t {
        Routine,
        Call,
        Range,
        Loop,
        /// The iterations of a long loop after the first few, which show its pattern.
        LaterIterations,
    };

    Kind kind = Kind::Loop;
    /// Both belong to it.
    Position first;
    Position last;
    /// By its kind: a position in Plan::routineCalls, the Enter site, a position in Plan::folds, or the loop.
    std::uint32_t subject = 0;
    /// How many loops lie around it.
    std::uint32_t depth = 0;
    /// What the experiment says of it, as a position in Plan::folds.
    std::optional<std::size_t> rule;
    std::optional<FoldIndex> parent;
    bool startsClosed = false;

    [[nodiscard]] bool holds(Position position) const { return first <= position && position <= last; }
};

/// Any two lie apart or one in the other. They are ordered by their starts, outer ones first.
using Folds = Table<FoldIndex, Fold>;

Folds findFolds(const Recording& recording);

/// Whether playing stops at a step even if it does not stop at every statement.
inline bool isShownByDefault(const Step& step) {
    return step.kind == Step::Kind::Data || step.divergent;
}

} // namespace lanescope
