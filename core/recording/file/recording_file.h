#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// What a .lanescope file holds. Showing it takes no OpenCL and runs nothing.
struct SavedRecording {
    std::shared_ptr<const Recording> recording;
    std::optional<Timings> timings;
    /// Of the experiment, in Markdown.
    std::string explanation;
    /// Measurements on larger inputs, for charts. Each is the text of a file of measurements.
    std::vector<std::string> surveys;
};

/// Judged by the file's name.
bool isRecordingFile(const std::filesystem::path& path);

/// Paths on this computer, of the sources and of the driver, are left out. Throws InputError.
void saveRecording(const std::filesystem::path& path, const SavedRecording& saved);

/// Throws InputError unless the file is whole and every index in it is in bounds.
SavedRecording loadRecording(const std::filesystem::path& path);

} // namespace lanescope
