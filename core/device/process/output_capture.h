#pragma once

#include "core/device/process/descriptor.h"

namespace lanescope {

/// A file to point standard output or error at. It keeps the first `capacity` bytes and refuses the rest,
/// so a writer can neither block nor fill the memory.
class OutputCapture {
public:
    /// A write that does not fit is lost whole, and PoCL writes up to 16 MiB at once.
    static constexpr std::size_t capacity = std::size_t{32} << 20;

    OutputCapture();

    [[nodiscard]] int file() const { return m_file.get(); }
    /// What was written since the last call.
    std::string take();

private:
    Descriptor m_file;
};

/// The start of the last line that is not blank.
std::string lastLineOf(std::string text);

} // namespace lanescope
