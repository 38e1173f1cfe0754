#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lanescope::mutation {

/// One small mistake in a kernel's source.
struct Edit {
    /// "bound", "index", "operator", "guard", "barrier" or "initial".
    std::string kind;
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string replacement;
    /// Counted from 1, and 0 if nothing changes.
    std::uint32_t line = 0;

    [[nodiscard]] std::string appliedTo(std::string source) const;
    /// The line as it then reads, with the change between « and ».
    [[nodiscard]] std::string shownIn(const std::string& source) const;
};

/// Every edit that the rules allow between braces, in the order of the text. Comments and directives stay as they are.
std::vector<Edit> editsOf(const std::string& source);

} // namespace lanescope::mutation
