#pragma once

#include "core/capture/host_run.h"
#include "core/capture/selection.h"
#include "core/program/device_info.h"

namespace lanescope {

struct CaptureRequest {
    capture::HostCommand command;
    std::filesystem::path folder;
    LaunchSelection selection;
    /// The device that stands in for a GPU where there is none, as chooseDevice() takes it.
    std::string device;
};

struct CaptureReport {
    capture::HostEnding ending;
    /// Empty if nothing was captured. The notes then say why.
    std::filesystem::path experiment;
    /// Where to replay it. Absent if the program read nothing back.
    std::optional<DeviceInfo> device;
    /// The experiment could not be written, and none of its files is left.
    bool failed = false;
    std::size_t capturedLaunches = 0;
    std::uint64_t launches = 0;
    /// Sentences on what was left out or changed.
    std::vector<std::string> notes;
};

/// "3", "3-10", "3-" or "-10". Throws InputError.
void selectLaunchRange(std::string_view range, LaunchSelection& selection);

/// Runs a host program, and writes what it launched as FOLDER/experiment.toml. No file is overwritten.
/// It throws only before the program has started. Call it before any thread is started.
CaptureReport captureProgram(const CaptureRequest& request);

/// Runs the experiment. Gives sentences if it has findings, or differs from what the program read back.
std::vector<std::string> replayCapture(const CaptureReport& report);

} // namespace lanescope
