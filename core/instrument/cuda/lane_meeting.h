#pragma once

#include "core/instrument/lower/function_writer.h"

namespace lanescope::instrumenter::cuda {

/// One place where the lanes of a mask meet. All but the first two members are code.
struct LaneMeeting {
    /// "barrier", "shuffle", or how the offers are combined: "ballot", "add".
    std::string operation;
    clang::QualType type;
    std::string site;
    std::string mask;
    std::string offer = "0";
    /// The one that a shuffle reads.
    std::string lane = "0";
    std::string result;
    /// Whoever comes takes part, and the result says who that was.
    bool isOfActiveLanes = false;
};

/// Passes the values, and logs nothing.
void writeExchange(FunctionWriter& writer, const LaneMeeting& meeting);

void writeMeeting(FunctionWriter& writer, const LaneMeeting& meeting);

} // namespace lanescope::instrumenter::cuda
