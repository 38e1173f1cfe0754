#pragma once

#include <QRectF>

#include <span>

namespace lanescope::diagram::grid {

/// A picture has three parts side by side: the buffers that go in, the group's frame, and the buffers that come out.
enum class Zone : std::uint8_t { Before, Frame, After };

struct Seat {
    Zone zone = Zone::Before;
    int column = 0;
    int row = 0;
};

struct Tile {
    Seat seat;
    /// It has its size, and is given its place.
    QRectF rect;
    /// All that its seat leaves for it.
    QRectF room;
};

struct Tiling {
    QRectF bounds;
    QRectF frame;
    /// At the foot of the frame.
    QRectF strip;
};

/// Puts tiles in their seats, from the origin. In a table, rows and columns line up, and what stands in the first of
/// each moves up to the rest. Otherwise each column is a stack by itself, around the middle.
Tiling tile(std::span<Tile> tiles, bool isTable, QSizeF strip, double gap);

} // namespace lanescope::diagram::grid
