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
    /// Those of its lessons whose point would be lost in CUDA.
    std::vector<std::string> onlyOpenCl = {};
};

std::filesystem::path lessonFolder();

std::vector<Family> families();

/// A twin is a lesson too, listed or not.
bool isLesson(const std::string& id);

} // namespace lanescope::spec
