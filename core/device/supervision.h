#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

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
};

} // namespace lanescope
