#pragma once

#include "app/commands/commands.h"

namespace lanescope {

struct GradeOptions {
    std::string exercise;
    /// A folder or one file. Without it, the exercise's own starter and solution are tried.
    std::string submissions;
    /// Empty for standard output.
    std::filesystem::path output;
    /// With it, the submissions are one student's.
    std::filesystem::path gradescope;
    /// Where to write a page for each student who fails. Empty for none.
    std::filesystem::path pages;
    /// In place of the exercise's own.
    std::optional<double> points;
    /// For each submission.
    double seconds = 60;
};

/// Of `runOptions`, only the choice of a device counts.
ExitStatus gradeCommand(const GradeOptions& options, const RunOptions& runOptions, Format format);

} // namespace lanescope
