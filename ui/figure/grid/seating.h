#pragma once

#include "ui/figure/grid/arrangement.h"

namespace lanescope::diagram::grid {

/// A picture is three tables side by side: the buffers that go in, the group's frame, and the buffers that come out.
enum class Zone : std::uint8_t { Before, Frame, After };

struct Seat {
    Zone zone = Zone::Before;
    int column = 0;
    int row = 0;
};

/// Which panels there are and what stands next to what, before anything has a size.
struct Seating {
    std::vector<Panel> panels;
    /// One for each panel.
    std::vector<Seat> seats;
    /// Without a seat, each is a strip.
    std::optional<Seat> card;
    std::optional<Seat> counts;
    /// How much better it explains than another whose cells are as large.
    double merit = 1;
};

/// All that are worth trying.
std::vector<Seating> seatingsOf(const Board& board);

} // namespace lanescope::diagram::grid
