#pragma once

#include "core/recording/alignment.h"
#include "core/recording/atomic_chain.h"

namespace lanescope {

/// A read and the write that it saw.
struct Sighting {
    EventIndex reader;
    EventIndex writer;

    auto operator<=>(const Sighting&) const = default;
};

/// A cell's bytes before and after the pass, where the host knows them.
struct CellEnds {
    std::optional<std::uint64_t> before;
    std::optional<std::uint64_t> after;
};

/// Works out from the logged values in which order the accesses to a cell really happened. Steps show work-items
/// side by side, but a device may have run them one after another, and where they race that shows.
class CellOrder {
public:
    explicit CellOrder(const AlignedTrace& aligned) : m_aligned(aligned) {}

    /// Takes the accesses in the trace's order, and appends what each read saw and what the cell held when.
    void resolve(std::uint64_t cell, std::span<CellAccess> accesses, CellEnds ends, std::vector<Sighting>& sightings,
                 std::vector<CellWrite>& writes);

private:
    [[nodiscard]] bool surelyPrecedes(EventIndex first, EventIndex second) const;
    /// The position of the write that the read at `position` saw, given that `latest` did not leave its value.
    std::optional<std::size_t> findWriter(std::size_t position, std::optional<std::size_t> latest);
    /// The writes that left a value, in order.
    std::span<const std::pair<std::uint64_t, std::size_t>> writesOf(std::uint64_t value);

    const AlignedTrace& m_aligned;
    std::span<CellAccess> m_accesses;
    CellEnds m_ends;
    /// Values written and their positions, sorted. Filled only for cells that need it.
    std::vector<std::pair<std::uint64_t, std::size_t>> m_byValue;
};

} // namespace lanescope
