#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// The result is wrong, or there are findings.
inline bool isFaulty(const Recording& recording) {
    return !recording.findings.empty() || (recording.verdict && recording.verdict->isWrong());
}

/// A finding of such a kind breaks no rule of the device.
constexpr bool explainsWrongResult(FindingKind kind) {
    using enum FindingKind;
    return kind == DroppedInput || kind == Overflow || kind == LostFraction || kind == NotFinite ||
           kind == UnwrittenOutput;
}

inline bool isVerified(const Recording& recording) {
    return recording.verdict && recording.verdict->verified;
}

} // namespace lanescope
