#pragma once

#include "app/commands/commands.h"

namespace lanescope {

struct SiteOptions {
    std::filesystem::path folder;
    /// Without any, all lectures and lessons.
    std::vector<std::string> targets;
    std::string title = "Parallel algorithms, step by step";
};

ExitStatus siteCommand(const RunOptions& options, const SiteOptions& wanted, Format format);

} // namespace lanescope
