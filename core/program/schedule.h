#pragma once

#include <cstdint>

namespace lanescope {

/// The order in which a traced run has the device execute work-items and work-groups. OpenCL allows every one of
/// them, so a kernel whose result depends on the choice has a race, or relies on the order of atomics.
enum class Schedule : std::uint8_t {
    /// Whatever the device does by itself.
    Device,
    /// All work-items, of all groups that fit the device together, finish each write before any goes on.
    Lockstep,
    /// One group at a time, each in lockstep.
    GroupsAscending,
    GroupsDescending,
    /// One group at a time, and between its barriers one work-item at a time.
    ItemsAscending,
    ItemsDescending,
};

constexpr bool itemsTakeTurns(Schedule schedule) {
    return schedule == Schedule::ItemsAscending || schedule == Schedule::ItemsDescending;
}

constexpr bool itemsKeepInStep(Schedule schedule) {
    return schedule != Schedule::Device && !itemsTakeTurns(schedule);
}

constexpr bool groupsTakeTurns(Schedule schedule) {
    return schedule != Schedule::Device && schedule != Schedule::Lockstep;
}

constexpr bool descends(Schedule schedule) {
    return schedule == Schedule::GroupsDescending || schedule == Schedule::ItemsDescending;
}

} // namespace lanescope
