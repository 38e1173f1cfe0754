#pragma once

#include "core/experiment/file/file_locator.h"
#include "core/experiment/file/toml_table.h"

namespace lanescope::spec {

/// Reads the [exercise] section. Throws InputError.
Exercise readExercise(const toml::node& node, const FileLocator& files);

} // namespace lanescope::spec
