#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// What follows a time that is not that of the kernels as written: ", emulated" or ", translated". Otherwise empty.
inline const char* remarkOn(const Timings& timings) {
    return timings.emulated ? ", emulated" : timings.translated ? ", translated" : "";
}

} // namespace lanescope
