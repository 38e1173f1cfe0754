#pragma once

#include "core/experiment/experiment.h"

/// The user's own files, as the picker lists them.
namespace lanescope {

struct OwnPlaces {
    /// The latest first.
    std::vector<std::filesystem::path> recent;
    /// It need not exist.
    std::filesystem::path folder;
};

// These are kept in the settings.
OwnPlaces ownPlaces();
void noteRecentFile(const std::filesystem::path& file);
void setOwnFolder(const std::filesystem::path& folder);

/// The recent files that are still there, then what can be opened in the folder and those just below it. Each has only
/// an id, a title and a family. It reads files, so it may take long.
std::vector<Experiment> listOwnFiles(const OwnPlaces& places);

} // namespace lanescope
