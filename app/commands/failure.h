#pragma once

#include "app/commands/commands.h"

namespace lanescope {

/// Explains a failure on standard error and, for JSON, on standard output too.
ExitStatus reportFailure(const std::exception& error, Format format);

} // namespace lanescope
