#pragma once

#include "core/program/log_format.h"

#include <span>

namespace lanescope {

/// The log of one launch of an instrumented kernel over a range of groups, as the device left it.
struct LogSlice {
    /// From the Status words on. The log must not have overflowed.
    std::span<const std::uint32_t> words;
    logformat::Level level = logformat::Level::Check;
    GroupIndex firstGroup;
    std::uint32_t groupCount = 0;
    std::uint32_t groupSize = 0;
    std::uint32_t firstChunkWords = 0;

    /// Where a work-item's log starts in `words`.
    [[nodiscard]] std::size_t startOf(GroupIndex group, ItemIndex item) const {
        const std::size_t position = std::size_t{group.value - firstGroup.value} * groupSize + item.value;
        return logformat::statusWords + position * firstChunkWords;
    }
};

/// One group's log at Level::Trace: its work-items' logs one after another, with no links or gaps.
struct GroupLog {
    GroupIndex group;
    std::uint32_t subGroupWidth = 0;
    std::vector<std::uint32_t> words;
};

/// Copies a group's log out of a slice at Level::Trace. Throws DeviceError if the log is damaged.
GroupLog copyGroupLog(const ProgramMap& program, const LogSlice& slice, GroupIndex group);

} // namespace lanescope
