#pragma once

#include "core/recording/file/recording_file.h"

namespace lanescope {

/// Above what any device allows, and low enough that a table with a row for each stays small.
inline constexpr std::uint64_t largestRecordedGroup = 1U << 16U;

// These throw FileFault unless the recording keeps the promises that code which draws or analyses it relies on:
// every index is in bounds, sizes agree, and what is searched by halves is in order. They look at no array's contents.
// Each needs the parts that those above it validate.

/// The program and the plan.
void validateLaunches(const Recording& recording);
void validatePass(const Recording& recording, PassIndex pass);
/// All that follows the passes.
void validateOutcome(const SavedRecording& saved);

/// The part of validatePass() that concerns its trace.
void validateTrace(const Recording& recording, PassIndex pass);

// Parts of those, for what a worker on another computer sends.
void validateType(const ValueType& type);
void validateValues(const Buffer& buffer, const Array& values);
void validateWrittenBits(const Buffer& buffer, const std::optional<Array>& bits);
void validateFinding(const ProgramMap& program, const NdRange& range, const Finding& finding);
void validateTimings(const Plan& plan, const Timings& timings);

/// `what` names the part at fault: "a step".
void requireConsistent(bool condition, const char* what);

/// The stretch lies within `size`, however large the numbers are.
constexpr bool liesWithin(std::uint64_t first, std::uint64_t length, std::uint64_t size) {
    return first <= size && length <= size - first;
}

} // namespace lanescope
