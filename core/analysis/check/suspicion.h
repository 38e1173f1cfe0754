#pragma once

#include "core/analysis/check/clock.h"

namespace lanescope {

/// How a group's work-items pass the two sites of a conflict, between two barriers.
struct Sequence {
    /// The conflict's earlier site comes before its later one, or the reverse. In a loop, both may hold.
    bool earlierLeads = false;
    bool laterLeads = false;
    /// Two work-items come to one cell in the same round, and not only in different ones.
    bool clashesInOneRound = true;
    /// That is a guess, which a log at Level::Trace would settle.
    bool needsDetail = false;

    [[nodiscard]] bool alternates() const { return earlierLeads && laterLeads; }
};

/// Two accesses to one cell that no barrier orders. They race, unless fences and atomics order them.
struct Conflict {
    enum class Relation : std::uint8_t {
        /// One group, with no barrier between.
        SameInterval,
        /// One group, with only barriers that lack the fence flag between.
        Unfenced,
        OtherGroup,
    };

    /// In the order of checking, which need not be the order on the device.
    Stamp earlier;
    Stamp later;
    ObjectId object;
    std::uint32_t offset = 0;
    Relation relation = Relation::SameInterval;
    FencedSpace space = FencedLocal;
    Sequence sequence;
    /// The later access had no other conflict before this one.
    bool isFirst = false;
    /// The barrier that was meant to order them.
    std::optional<SiteId> barrier;
    /// As Witness::occurrence. Only a conflict that may become an example has them.
    std::optional<std::uint32_t> earlierOccurrence;
    std::optional<std::uint32_t> laterOccurrence;
};

struct UnsetRead {
    Stamp stamp;
    ObjectId object;
    std::uint32_t offset = 0;
    /// The first store to the same memory: it may have been meant to fill this cell too.
    std::optional<SiteId> firstStore;
    /// For a lane or field of a value that was read whole: its size, and where it was used.
    std::uint32_t bytes = 0;
    std::optional<SiteId> use;
};

/// What looks wrong in the current group. It is dropped if it turns out to follow from a divergence or a runaway.
struct Suspicions {
    std::vector<Conflict> conflicts;
    std::vector<UnsetRead> unsetReads;
};

} // namespace lanescope
