#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// The result is wrong, or there are findings.
inline bool isFaulty(const Recording& recording) {
    return !recording.findings.empty() || (recording.verdict && recording.verdict->isWrong());
}

inline bool isVerified(const Recording& recording) {
    return recording.verdict && recording.verdict->verified;
}

} // namespace lanescope
