#pragma once

#include "core/experiment/definition.h"
#include "core/experiment/file/new_files.h"

// Puts a program's bytes into an experiment, so that they read back exactly.

namespace lanescope::capture {

/// Repeats a pattern that is shorter than an element.
Array arrayOfBytes(ScalarType type, std::string bytes);

/// A list, or else a new file that is named after `stem`.
spec::Data storeValues(const Array& values, const std::string& stem, NewFiles& files);

} // namespace lanescope::capture
