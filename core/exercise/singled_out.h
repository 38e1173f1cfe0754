#pragma once

#include "core/exercise/departures.h"
#include "core/experiment/exercise.h"

#include <cmath>

namespace lanescope {

/// An answer may go wrong for just one value that it tests for, which no case happens to hold. This makes cases that
/// do.
class SingledOutValues {
public:
    /// For each case that the answer is tried on.
    void note(const ExerciseCase& tried, const Preparation& answer);

    /// Only values that lie between those of the cases, since the task may rule out others.
    [[nodiscard]] std::vector<ExerciseCase> cases() const;

private:
    std::set<double> m_constants;
    double m_lowest = HUGE_VAL;
    double m_highest = -HUGE_VAL;
    /// A short case to put them into, and its values.
    ExerciseCase m_host;
    Array m_values;
};

} // namespace lanescope
