#pragma once

#include "core/exercise/judge.h"

#include <chrono>

namespace lanescope {

struct Submission {
    /// Relative to the folder of submissions: "ada.cl", "grace/scan.cl".
    std::string name;
    std::filesystem::path file;
    /// Why there is no file to judge.
    std::string problem;
};

struct Grade {
    std::string submission;
    Judgement judgement;
};

/// One for each entry of the folder that is not hidden, by name, so that nobody's work goes missing unnoticed. A folder
/// in it stands for the file named `starterName` below it, or else for its only .cl file. Throws InputError.
std::vector<Submission> submissionsIn(const std::filesystem::path& folder, const std::string& starterName);

/// As judgeAnswer(), but one that takes longer than `timeLimit` is stopped, and hangs.
Grade gradeSubmission(Engine& engine, const Experiment& exercise, const Submission& submission,
                      const DeviceInfo& device, std::chrono::milliseconds timeLimit);

} // namespace lanescope
