#pragma once

#include "ui/figure/grid/board.h"

#include <QRectF>

namespace lanescope::diagram::grid {

/// Above each panel, for its name.
inline constexpr double labelHeight = 22;
inline constexpr double codeLineHeight = 15;

/// A place in the picture that shows a sheet.
struct Panel {
    enum class Kind : std::uint8_t {
        /// Every cell.
        Whole,
        /// A buffer that is too large for cells.
        Image,
        /// The cells that are in use, of such a buffer or of what a crew shows only in part.
        Lens,
    };

    Kind kind = Kind::Whole;
    /// Variables take turns in one panel if they are not needed together, or if there are very many.
    std::vector<StorageIndex> memories;
    /// In cells.
    Place size{};
    QRectF rect;
    /// From one cell to the next.
    QSizeF pitch;
    double labelWidth = 0;
    bool isLegible = false;

    /// Of cells that lie in one slice, counted from the panel's first.
    [[nodiscard]] QRectF rectOf(const Region& cells) const;
    /// Slices stand side by side, in lines of this many.
    [[nodiscard]] int slicesAcross() const {
        return size[Deep] <= 3 ? size[Deep] : size[Deep] <= 4 ? 2 : size[Deep] <= 6 ? 3 : 4;
    }
};

/// Where everything stands. It stays the same through a pass.
struct Arrangement {
    std::vector<Panel> panels;
    /// The size of the crew that the frame shows, if it is not the whole group.
    std::optional<Place> crew;
    QRectF frame;
    /// For the statement that is spelt out, and for the counts. They are both blocks or both strips.
    QRectF card;
    QRectF counts;
    bool hasStrips = false;
    /// For the statement's code.
    int codeLines = 1;
    QSizeF size;

    /// Whether all cells have room for their numbers.
    [[nodiscard]] bool isLegible() const;
    void translate(QPointF distance);
};

/// Gives an arrangement, from the origin, with its cells enlarged by some factor.
using Zoomable = std::function<Arrangement(double)>;

/// The clearest one that fits some room, with as much of the group as can be told apart.
Zoomable arrange(const Board& board, const DataFlow& flow, QSizeF room);

/// The same for the best crew whose cells all have their numbers. It is empty if there is room for none.
Zoomable arrangeCloseUp(const Board& board, const DataFlow& flow, QSizeF room);

} // namespace lanescope::diagram::grid
