#pragma once

#include "core/device/helper.h"

namespace lanescope {

/// Tells the parent what the helper is about to do. Throws Cancelled if the request was withdrawn.
using Announce = std::function<void(const Activity&)>;

/// The whole life of a helper program: answers its parent's requests, and exits when the parent has gone,
/// whatever it is doing. `answer` runs on a stack of `stackBytes`, as does any thread that it starts.
[[noreturn]] void serve(std::size_t stackBytes, const std::function<Reply(Request&, const Announce&)>& answer);

} // namespace lanescope
