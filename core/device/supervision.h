#pragma once

#include "core/base/error.h"

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

namespace lanescope {

struct Progress {
    /// "Building the kernels", "Pass 2 of 3".
    std::string activity;
    /// From 0 to 1, if known.
    std::optional<double> fraction;
};

/// How a caller follows and withdraws a request.
struct Supervision {
    std::stop_token stop;
    std::function<void(const Progress&)> report;
    /// How often a helper program that dies is started again, before its death is laid to the request.
    unsigned retries = 0;
};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

/// Throws Cancelled if the request was withdrawn.
inline void reportActivity(const Supervision& supervision, std::string activity) {
    throwIfStopped(supervision.stop);
    if (supervision.report) {
        supervision.report({std::move(activity)});
    }
}

} // namespace lanescope
