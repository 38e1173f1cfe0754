#pragma once

#include "core/recording/group_log.h"
#include "core/recording/trace.h"

namespace lanescope {

/// What the later stages of decoding need to know of an event, and a trace does not keep.
struct EventContext {
    /// The group's position among the traced ones.
    std::uint32_t slot = 0;
    /// How many work-group barriers the work-item had passed.
    std::uint32_t interval = 0;
    /// For a Collective, the lane it asked for.
    std::uint32_t askedLane = 0;
};

/// A trace with steps, events and values, but no links, histories or kinds of step yet.
struct AlignedTrace {
    Trace trace;
    Table<EventIndex, EventContext> contexts;
};

/// The first stage of decodeTrace().
AlignedTrace alignLogs(const ProgramMap& program, std::uint32_t groupSize, std::span<const GroupLog> logs);

/// How many work-items take part in a barrier or collective, unless their group ends first.
inline std::uint32_t scopeWidth(const Trace& trace, const Site& site) {
    return site.scope == Scope::SubGroup && trace.subGroupWidth != 0 ? trace.subGroupWidth : trace.groupSize;
}

/// The end of the events from `first` on that the same site logged in the same group or sub-group.
EventIndex endOfScope(const Trace& trace, const Site& site, EventIndex first);

} // namespace lanescope
