#pragma once

#include "core/recording/position.h"
#include "ui/figure/figures.h"
#include "ui/figure/flow/flow.h"

namespace lanescope::diagram {

/// One element after a stage, as a value of the stage's last pass.
struct StagedValue {
    std::optional<ValueIndex> value;
    /// The elements of the row before that it was made from.
    std::vector<std::int64_t> sources;
};

/// A buffer as one call of a routine leaves it or, in the first stage, as the first call finds it.
struct Stage {
    PassIndex pass;
    StorageIndex memory;
    /// The routine's fold, as a position in Plan::folds.
    std::size_t rule = 0;
    std::vector<StagedValue> elements;
};

/// For the calls that FoldRule::shows is about. Empty if there are none, or a buffer is too long to draw.
std::vector<Stage> findStages(const Figures& figures);

/// The stage that steps complete if they are taken whole, and the first stage at the start of the run.
std::optional<std::size_t> stageAt(const Recording& recording, std::span<const Stage> stages, Position position,
                                   std::optional<StepIndex> firstStep);

} // namespace lanescope::diagram
