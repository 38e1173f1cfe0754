#pragma once

#include "core/analysis/check/race/races.h"

#include <set>

namespace lanescope {

/// The accesses that have left their buffers and arrays. Those of one object have one cause, and so have those of
/// buffers that one work-item overruns: it should not have run.
class Overruns {
public:
    /// Takes the overruns of a work-group before any of the next.
    void add(const ProgramMap& program, PassIndex pass, const Witness& access);

    /// Given one finding for each object, leaves one for each cause.
    void join(const ProgramMap& program, std::vector<Finding>& findings) const;
    /// Work-items beyond the last column of a matrix write into the next row, as those beyond its last row overrun it.
    [[nodiscard]] bool explains(const ProgramMap& program, const Race& race) const;

private:
    [[nodiscard]] ObjectId leaderOf(ObjectId object) const;
    [[nodiscard]] bool isOverrun(const Finding& finding) const;
    [[nodiscard]] std::string remedyFor(const ProgramMap& program, const Finding& first) const;

    std::map<SiteId, std::set<ObjectId>> m_sites;
    /// Leads from each object towards the one that stands for its cause.
    std::map<ObjectId, ObjectId> m_leaders;

    std::pair<PassIndex, GroupIndex> m_group;
    std::map<ItemIndex, ObjectId> m_firstBuffers;
};

} // namespace lanescope
