#pragma once

#include "ui/figure/grid/board.h"

// Where a group has too many work-items for their numbers, the frame shows a crew: a block of them, with the cells that
// those work on. Its places are those of Board::items.

namespace lanescope::diagram::grid {

/// Of the work-item to follow until the user picks one.
Place usualPlaceIn(const Place& extent);

/// The sizes that are worth trying, from the largest.
std::vector<Place> crewSizesOf(const Board& board);

/// Crews tile the group, so that a click on a neighbour leaves the picture still.
Region crewAround(const Board& board, const Place& item, const Place& size);

/// The cells that a crew works on. It is empty if they leave the sheet alone.
Region homeOf(const Board& board, const Sheet& sheet, const Region& crew);

/// How many cells of a sheet a crew of some size needs in sight.
Place lensSizeFor(const Board& board, const Sheet& sheet, const Place& crewSize);

/// The work-item whose cells lie most closely around a place.
ItemIndex itemAtWork(const Board& board, const Sheet& sheet, const Place& place);

/// As Sheet::core, from the sheet's homes.
Region coreOf(const Board& board, const Sheet& sheet);

} // namespace lanescope::diagram::grid
