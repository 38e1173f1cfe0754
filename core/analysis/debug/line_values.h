#pragma once

#include "core/analysis/debug/breakpoints.h"

namespace lanescope::debug {

struct LineValue {
    enum class Role : std::uint8_t { Held, Read, Written };

    /// "acc = 108"
    std::string text;
    Role role = Role::Held;

    bool operator==(const LineValue&) const = default;
};

/// For the lines of the file that a step is in, most telling first: on the step's own line what one work-item writes,
/// reads and tests there, and beside each declaration in scope the value that the variable has after the step.
std::map<std::uint32_t, std::vector<LineValue>> valuesByLine(const Names& names, Halt halt);

} // namespace lanescope::debug
