#pragma once

#include "ui/figure/grid/arrangement.h"
#include "ui/figure/grid/tiling.h"

namespace lanescope::diagram::grid {

/// Which panels there are and what stands next to what, before anything has a size.
struct Seating {
    std::vector<Panel> panels;
    /// One for each panel.
    std::vector<Seat> seats;
    /// Operands stand left of the result and above it. The first seats of the buffers and of the frame are for words.
    bool isCross = false;
    /// How much better it explains than another whose cells are as large.
    double merit = 1;
};

/// All that are worth trying, for the whole group or for a crew of some size.
std::vector<Seating> seatingsOf(const Board& board, std::optional<Place> crew);

} // namespace lanescope::diagram::grid
