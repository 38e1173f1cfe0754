#pragma once

#include "core/analysis/check/suspicion.h"
#include "core/recording/event_reader.h"

namespace lanescope {

/// Reads again the logs of the group that has just been checked, for what a shadow does not keep about a conflict.
class IntervalReader {
public:
    IntervalReader(const ProgramMap& program, const Clock& clock, const LogLayout& layout, const LogSlice& slice,
                   GroupIndex group)
        : m_program(program), m_clock(clock), m_layout(layout), m_slice(slice), m_group(group) {}

    /// How often one of the conflict's work-items had passed its site before, if it belongs to this group.
    [[nodiscard]] std::optional<std::uint32_t> occurrenceOf(Stamp stamp, const Conflict& conflict) const;
    /// How the group's work-items pass the two sites between the barriers around the later access.
    [[nodiscard]] Sequence sequenceOf(const Conflict& conflict) const;

private:
    /// One work-item's accesses at the two sites, and the round of each.
    struct Visits {
        std::vector<RawEvent> accesses;
        std::vector<std::size_t> rounds;
    };

    /// Without a loop whose rounds are logged, a round is taken to end where the sites start over.
    [[nodiscard]] Visits visitsOf(ItemIndex item, const Conflict& conflict, std::optional<LoopId> loggedLoop) const;
    [[nodiscard]] bool isWrittenFirst(SiteId one, SiteId other, const Conflict& conflict) const;

    const ProgramMap& m_program;
    const Clock& m_clock;
    const LogLayout& m_layout;
    const LogSlice& m_slice;
    GroupIndex m_group;
};

} // namespace lanescope
