#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lanescope::spec {

struct Family {
    std::string title;
    /// The ids of its lessons, in teaching order.
    std::vector<std::string> lessons;
    bool holdsExercises = false;
};

std::filesystem::path lessonFolder();

std::vector<Family> families();

} // namespace lanescope::spec
