#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

/// Finds the files that one experiment file names. Both functions give a path from `folder`, and throw InputError for
/// a name that leads out of `root`.
struct FileLocator {
    /// The experiment's own.
    std::filesystem::path folder;
    std::filesystem::path root;
    /// The folder of the naming file, relative to the experiment's.
    std::filesystem::path base;

    [[nodiscard]] std::filesystem::path confine(Text name) const;
    /// The file must also exist.
    [[nodiscard]] std::filesystem::path locate(const Text& name) const;
};

} // namespace lanescope::spec
