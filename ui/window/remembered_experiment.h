#pragma once

#include "ui/window/run_window.h"

namespace lanescope {

struct Session;

/// Starts on what the options ask for, or else on the last experiment that ran, with its input and parameters. If
/// that one is gone, fails or hangs, the first lesson opens instead, with a word on why.
void startAndRemember(Session* session, const WindowOptions& options);

} // namespace lanescope
