#pragma once

#include "core/experiment/experiment.h"

namespace lanescope::spec {

struct Family {
    std::string title;
    /// The ids of its lessons, in teaching order.
    std::vector<std::string> lessons;
    bool holdsExercises = false;
};

std::filesystem::path lessonFolder();

std::vector<Family> families();

SourceFile readSource(const std::filesystem::path& path);

} // namespace lanescope::spec
