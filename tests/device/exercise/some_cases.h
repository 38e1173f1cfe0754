#pragma once

#include "core/exercise/judge.h"
#include "tests/support/devices.h"

namespace lanescope {

/// Judges an answer on the cases of some sizes, or on all if the tests are to be thorough. Short ones go to the second
/// device, which builds a kernel in a fraction of the time but is slow to run it.
inline Judgement judgeBetween(std::size_t shortest, std::size_t longest, const Experiment& exercise,
                              const std::string& answer) {
    if (isThorough()) {
        return judgeAnswer(sharedEngine(), exercise, answer, testDevice());
    }
    const DeviceInfo& device = longest <= 256 && hasSecondDevice() ? secondDevice() : testDevice();
    auto cases = casesOf(exercise, device);
    std::erase_if(cases, [&](const ExerciseCase& each) { return each.size < shortest || each.size > longest; });
    return judgeCases(sharedEngine(), exercise, cases, answer, device);
}

} // namespace lanescope
