#pragma once

#include "core/device/messages.h"

#include <fmt/core.h>

namespace lanescope {

/// Running a pass, of which the share `done` is behind.
inline Activity runningPass(const Plan& plan, PassIndex pass, double done) {
    const auto passes = static_cast<double>(plan.passes.size());
    return {
        .progress = {fmt::format("Pass {} of {}", pass.value + 1, plan.passes.size()), (pass.value + done) / passes},
        .doing = fmt::format("running `{}`", plan.passes[pass].kernel)};
}

} // namespace lanescope
