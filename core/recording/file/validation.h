#pragma once

#include "core/recording/file/recording_file.h"

namespace lanescope {

/// Throws FileFault unless the recording keeps the promises that code which draws or analyses it relies on:
/// every index is in bounds, sizes agree, and what is searched by halves is in order.
void validate(const SavedRecording& saved);

/// The program, the plan and the pass's buffers must be valid already.
void validateTrace(const Recording& recording, PassIndex pass);

/// `what` names the part at fault: "a step".
void requireConsistent(bool condition, const char* what);

/// The stretch lies within `size`, however large the numbers are.
constexpr bool liesWithin(std::uint64_t first, std::uint64_t length, std::uint64_t size) {
    return first <= size && length <= size - first;
}

} // namespace lanescope
