#pragma once

#include "core/recording/recording.h"

namespace lanescope::diagram {

struct Figure;

namespace grid {
struct Board;
}

/// Owns the figures of one recording's passes. Copies share those that are built, and each serves one thread.
class Figures {
public:
    explicit Figures(std::shared_ptr<const Recording> recording);

    /// Builds them all now, a pass to each core. Those of `earlier` whose traces are the same are shared instead.
    void buildAll(const Figures* earlier = nullptr);
    /// Builds it if need be.
    [[nodiscard]] const Figure& of(PassIndex pass) const;
    /// Of a traced group. It is built if need be, and stays as long as the figures.
    [[nodiscard]] const grid::Board& boardOf(PassIndex pass, GroupIndex group) const;
    /// The group that the grid shows until the user picks one.
    [[nodiscard]] GroupIndex typicalGroupOf(PassIndex pass) const;
    [[nodiscard]] const Recording& recording() const { return *m_recording; }

private:
    std::shared_ptr<const Recording> m_recording;
    mutable Table<PassIndex, std::shared_ptr<const Figure>> m_built;
    mutable Table<PassIndex, std::map<GroupIndex, std::shared_ptr<const grid::Board>>> m_boards;
    mutable Table<PassIndex, std::optional<GroupIndex>> m_typicalGroups;
};

} // namespace lanescope::diagram
