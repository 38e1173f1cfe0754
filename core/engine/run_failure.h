#pragma once

#include "core/program/source.h"

namespace lanescope {

/// Why something did not run, with what the window and the commands need to offer a way on.
struct RunFailure {
    enum class Cause : std::uint8_t { BadInput, BadSource, Device, NoDevice, Withdrawn, Link };

    static RunFailure from(const std::exception& error);

    /// The user can mend it, as opposed to the device.
    [[nodiscard]] bool isUsersFault() const { return cause == Cause::BadInput || cause == Cause::BadSource; }

    Cause cause = Cause::BadInput;
    std::string message;
    std::vector<Diagnostic> diagnostics;
    /// The input file has these columns, and one must be chosen.
    std::vector<std::string> columns;
    /// The input or the settings are past a limit of the experiment.
    bool isPastLimit = false;
    /// The id of a lesson without that limit.
    std::string otherLesson;
    /// The name of a type that may hold this input.
    std::string roomierType;
};

} // namespace lanescope
