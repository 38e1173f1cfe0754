#pragma once

#include "core/recording/recording.h"

namespace lanescope {

struct SourceLine {
    /// The column is zero.
    SourceLocation location;
    std::string text;
};

/// The lines of a file that are not blank.
std::vector<SourceLine> linesOfFile(const ProgramMap& program, std::uint32_t file);

/// Those of each file of the experiment's own in which a statement ran.
std::vector<SourceLine> linesThatRan(const Recording& recording);

/// A line of each of two programs, or of only one.
struct LinePair {
    std::array<std::optional<SourceLine>, 2> lines;
    /// In more than blanks and a closing comment.
    bool differs = false;
};

/// The code of two runs side by side, without the lines that hold only a comment.
std::vector<LinePair> pairLines(const Recording& left, const Recording& right);

} // namespace lanescope
