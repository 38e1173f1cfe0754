#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lanescope {

/// What a target was opened from. It stays the same when the user edits its kernels or sets up another launch.
enum class Origin : std::uint8_t {
    /// A built-in lesson or exercise. All others are the user's files.
    Lesson,
    Experiment,
    BareKernel,
    /// One launch in Oclgrind's format.
    Simulation,
    /// It is shown, and never run again.
    Recording,
};

/// Goes by the ending of the name. A name without a known one can only be a lesson's id.
Origin originOf(const std::string& target);

/// The endings of the files that can be opened, each with its dot.
std::vector<std::string> targetExtensions();

} // namespace lanescope
