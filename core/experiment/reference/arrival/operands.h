#pragma once

#include "core/experiment/reference/arrival/inquiry.h"
#include "core/experiment/reference/verification.h"

namespace lanescope::spec {

/// The buffers that a standard reference reads. They may be one and the same.
struct Operands {
    BufferIndex first;
    std::optional<BufferIndex> second;

    [[nodiscard]] Replacements replaced(const std::function<Array(BufferIndex)>& make) const {
        Replacements replacements{{first, make(first)}};
        if (second && second != first) {
            replacements[*second] = make(*second);
        }
        return replacements;
    }
};

/// As confirmArrival. Kernels that get their values from a copy of the operands cannot be tried on others.
inline void confirmArrivalOf(Operands operands, const Plan& plan, Verdict& verdict, const Inquiry& inquiry) {
    const auto taken = buffersTakenBy(plan);
    if (taken.contains(operands.first) && taken.contains(operands.second.value_or(operands.first))) {
        confirmArrival(verdict, inquiry);
    } else {
        leaveUndecided(verdict, "the reference reads a buffer that no kernel takes");
    }
}

} // namespace lanescope::spec
