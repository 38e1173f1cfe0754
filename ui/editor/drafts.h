#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace lanescope {

// Unsaved edits are kept among the user's application data, under the path of the file they belong to, until they
// are saved or discarded. These throw InputError.

std::optional<std::string> readDraft(const std::filesystem::path& file);
void writeDraft(const std::filesystem::path& file, const std::string& text);
void removeDraft(const std::filesystem::path& file);

} // namespace lanescope
