#pragma once

#include "core/engine/remote/connection.h"
#include "core/engine/remote/stream.h"

// A link begins with lines of text. Lanescope there greets, and is told a launcher. If that is not empty, it starts
// another Lanescope through it, which greets in its turn and is told none.

namespace lanescope::remote {

enum class Stage : std::uint8_t { LoggingIn, Launching, Connected };

std::vector<std::string> sshCommandFor(const Host& host);

void greet(const Stream& stream);
/// Passes over what login scripts print. Throws LinkError if the greeting is that of a different Lanescope.
void awaitGreeting(const Stream& stream, const Host& host);

/// Why `ssh` ended, as a sentence for the user. `printed` is its standard error.
std::string explainEnd(const Host& host, Stage stage, std::optional<int> status, const std::string& printed);

} // namespace lanescope::remote
