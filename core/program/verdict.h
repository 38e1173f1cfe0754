#pragma once

#include "core/base/index.h"
#include "core/data/array.h"

namespace lanescope {

/// How a result compares with its reference.
struct Verdict {
    bool verified = false;
    /// A few words for the toolbar: "Sum 80 verified", "Sum 48, expected 78".
    std::string headline;
    /// Sentences on why it is wrong, or on what is worth knowing although it is right: overflow, rounding, NaN.
    std::vector<std::string> remarks;
    Array expected;
    /// The position in the result of the first wrong value.
    std::optional<std::size_t> firstWrong;
    /// Nothing shows that it is wrong, yet it is not verified: rounding could hide a lost input.
    bool undecided = false;
    /// A UChar for each position, not zero where the value is wrong. Read it through isWrongAt().
    Array wrong;
    /// Set if it is about all of this buffer, which is not the result.
    std::optional<BufferIndex> buffer;

    [[nodiscard]] bool isWrong() const { return !verified && !undecided; }
    [[nodiscard]] bool isWrongAt(std::size_t position) const {
        return position < wrong.bytes().size() ? wrong.bytes()[position] != std::byte{} : position == firstWrong;
    }
};

} // namespace lanescope
