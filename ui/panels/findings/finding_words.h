#pragma once

#include "core/recording/recording.h"

#include <QString>

namespace lanescope {

inline constexpr std::size_t mostFindingsListed = 100;

bool checkedEveryGroupThatRan(const Recording& recording);

/// "Race · line 14 · pass 2 · 7 times"
QString headingOf(const Finding& finding, const Recording& recording);
/// "Findings (2)". The recording may be null.
QString findingsTitleOf(const Recording* recording);

struct CheckLine {
    QString text;
    /// As for setRole(), and its object name.
    const char* role = "";
    const char* name = "";
};

/// What stands under the findings: how far the check went, and what the kernels printed.
std::vector<CheckLine> checkLinesOf(const Recording& recording);

} // namespace lanescope
