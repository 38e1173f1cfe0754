#pragma once

#include "core/exercise/judge.h"

namespace lanescope {

/// Points are rounded to four decimals.
struct Points {
    double earned = 0;
    double most = 0;
};

struct Score {
    Points total;
    /// For each case, whether it was tried or not.
    std::vector<Points> cases;
};

/// Shares out `points` among the cases by their weights.
Score scoreOf(const Judgement& judgement, const std::vector<ExerciseCase>& cases, double points);

} // namespace lanescope
