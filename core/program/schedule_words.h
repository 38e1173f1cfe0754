#pragma once

#include "core/program/schedule.h"

#include <array>
#include <string_view>

namespace lanescope {

struct ScheduleWords {
    Schedule schedule;
    /// In files and on the command line.
    std::string_view name;
    /// What follows "run": the label of a picture.
    std::string_view manner;
};

/// In the order of Schedule.
inline constexpr std::array<ScheduleWords, 6> scheduleWords{{
    {Schedule::Device, "device", "in the device's own order"},
    {Schedule::Lockstep, "lockstep", "in lockstep"},
    {Schedule::GroupsAscending, "groups-ascending", "group by group, from the first"},
    {Schedule::GroupsDescending, "groups-descending", "group by group, from the last"},
    {Schedule::ItemsAscending, "items-ascending", "item by item, from the first"},
    {Schedule::ItemsDescending, "items-descending", "item by item, from the last"},
}};

constexpr const ScheduleWords& wordsOf(Schedule schedule) {
    return scheduleWords.at(static_cast<std::size_t>(schedule));
}

} // namespace lanescope
