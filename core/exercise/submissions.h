#pragma once

#include "core/exercise/score.h"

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
    Score score;
    /// The file that plays the smallest failing case, if one was written.
    std::string page;
};

/// One for each entry of the folder that is not hidden, by name, so that nobody's work goes missing unnoticed. A folder
/// in it stands for the file named `starterName` below it, or else for its only kernel file. Throws InputError.
std::vector<Submission> submissionsIn(const std::filesystem::path& folder, const std::string& starterName);

/// What a folder stands for that holds one student's files.
Submission submissionOfStudent(const std::filesystem::path& folder, const std::string& starterName);

/// Judges the submissions to one exercise, on one device.
struct Grader {
    Engine& engine;
    const Experiment& exercise;
    const DeviceInfo& device;
    std::chrono::milliseconds timeLimit;

    /// As judgeAnswer(), but one that takes longer than the limit hangs in the case that it has come to.
    [[nodiscard]] Judgement judge(const Submission& submission) const;
    /// As recordForStudent(), within the limit. Null if the submission passed, or has no run that could be shown.
    [[nodiscard]] std::shared_ptr<const Recording> recordFailure(const Submission& submission,
                                                                 const Judgement& judgement) const;
};

} // namespace lanescope
