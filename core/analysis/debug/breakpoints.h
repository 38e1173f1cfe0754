#pragma once

#include "core/analysis/debug/evaluator.h"

#include <stop_token>

namespace lanescope::debug {

struct Breakpoint {
    std::string fileName;
    std::uint32_t line = 0;
    /// Empty if it always holds.
    std::string condition;
    bool isEnabled = true;

    bool operator==(const Breakpoint&) const = default;
};

/// Where a breakpoint for a line goes: the first line of the statement that is on it, or else of the next in its file.
std::optional<std::uint32_t> breakableLine(const ProgramMap& program, const std::string& fileName, std::uint32_t line);

/// Where a line of one text is in an edited copy.
std::uint32_t lineAfterEdit(std::string_view before, std::uint32_t line, std::string_view after);

/// Why a breakpoint cannot be used. Empty if it can.
std::string flawOf(const Names& names, const Breakpoint& breakpoint);

struct Halt {
    Position position;
    ItemPlace place;
};

/// "work-item (3, 1) of work-group 2"
std::string nameOfItem(const Recording& recording, Halt halt);

struct Continuation {
    std::optional<Halt> halt;
    /// How many traced work-items stop at that step.
    std::size_t items = 0;
    /// Without a halt: why a condition had no value, if one had none in every step that was passed.
    std::string remark;
};

/// Finds the nearest step on one side of a position just after which a breakpoint holds for a work-item that takes
/// part. Of several work-items, it chooses `preferred` or the first. Breakpoints with flaws are left out.
Continuation runToBreakpoint(const Names& names, std::span<const Breakpoint> breakpoints, Position from,
                             Direction direction, std::optional<ItemPlace> preferred, const std::stop_token& stop = {});

struct Change {
    Reading before;
    Reading now;
};

/// What an expression was just before the step at `first`, and is at a later place.
Change changeOver(const Names& names, const Formula& formula, Position first, Halt last);

/// The nearest step on one side of a position that gives an expression another value than it last had.
std::optional<Position> runToChange(const Names& names, const Formula& formula, Halt from, Direction direction,
                                    const std::stop_token& stop = {});

} // namespace lanescope::debug
