#pragma once

#include "core/program/source.h"

namespace lanescope {

/// Why there is nothing to show, with what the window needs to offer a way on.
struct RunFailure {
    enum class Cause : std::uint8_t { BadInput, BadSource, Device, NoDevice, Withdrawn };

    static RunFailure from(const std::exception& error);

    Cause cause = Cause::BadInput;
    std::string message;
    std::vector<Diagnostic> diagnostics;
    /// The input file has these columns, and one must be chosen.
    std::vector<std::string> columns;
    /// The id of a lesson that can take this input.
    std::string otherLesson;
    /// The name of a type that may hold this input.
    std::string roomierType;
};

} // namespace lanescope
