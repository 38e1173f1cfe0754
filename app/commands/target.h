#pragma once

#include "app/commands/run_options.h"
#include "core/recording/file/recording_file.h"

namespace lanescope {

enum class Purpose : std::uint8_t {
    Result,
    /// With its rows and columns, to be saved.
    ShapedResult,
    /// Of every group, however large the launch.
    Check,
    /// With traces.
    Draw,
    /// With traces and timings, to show later.
    Keep,
};

/// Runs the target on the chosen device, showing progress. A .lanescope file gives what it holds, and runs nothing.
/// Throws InputError if one of `outputs` would replace a file that was read.
SavedRecording recordTarget(const RunOptions& options, Purpose purpose,
                            const std::vector<std::filesystem::path>& outputs = {});

} // namespace lanescope
