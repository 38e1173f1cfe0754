#pragma once

#include "core/experiment/definition.h"

#include <filesystem>
#include <optional>
#include <string>

namespace lanescope {

// Unsaved edits are kept among the user's application data, under the path of the file they belong to, until they
// are saved or discarded. These throw InputError.

std::optional<std::string> readDraft(const std::filesystem::path& file);
void writeDraft(const std::filesystem::path& file, const std::string& text);
void removeDraft(const std::filesystem::path& file);

// A launch that was set up in the form is kept in the same way, under the experiment that the form was opened on.

/// There is one, and it is not what `experiment` runs.
bool hasWaitingLaunch(const Experiment& experiment);
spec::Definition readLaunchDraft(const Experiment& experiment);
void writeLaunchDraft(const Experiment& experiment);
void removeLaunchDraft(const Experiment& experiment);

} // namespace lanescope
