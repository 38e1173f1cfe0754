#pragma once

#include "app/commands/commands.h"

namespace lanescope {

/// As typed.
struct CaptureOptions {
    std::vector<std::string> command;
    std::filesystem::path folder;
    std::vector<std::string> kernels;
    std::string launches;
    std::optional<double> timeoutSeconds;
    bool skipsReplay = false;
};

/// Gives the program's own exit status, or ends by the signal that ended the program. A program's success
/// does not hide that the experiment could not be written.
ExitStatus captureCommand(const CaptureOptions& options, const std::string& device, Format format);

} // namespace lanescope
