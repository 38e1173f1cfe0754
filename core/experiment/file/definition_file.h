#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

inline constexpr std::uint64_t largestTomlFile = 4U << 20U;

/// Reads an experiment file together with those it includes. Every file it names must lie under `root`.
/// Throws InputError with the file and line of whatever is wrong.
Definition readDefinition(const std::filesystem::path& path, const std::filesystem::path& root);

/// Reads a file of the program's own that is kept away from `folder`, where the files it names are looked for.
Definition readDetachedDefinition(const std::filesystem::path& path, const std::filesystem::path& folder);

/// The text of an experiment file that reads back as an equal definition.
std::string definitionText(const Definition& definition);

/// Whether the path is the folder or lies below it, once links and ".." are followed.
bool liesUnder(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace lanescope::spec
