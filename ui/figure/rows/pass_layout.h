#pragma once

#include "ui/figure/rows/figure.h"

#include <QRectF>

namespace lanescope::diagram {

/// Where a figure's columns are. All lengths are in pixels at scale 1.
struct Columns {
    Columns() = default;
    Columns(const Figure& figure, double pitch, double left);

    int perFrame = 1;
    int frames = 1;
    int count = 1;
    double pitch = 1;
    double left = 0;
    /// From the last column of one frame to the first of the next.
    double frameGap = 0;
    double cellWidth = 1;
    /// Cells are wide enough for their values.
    bool legible = false;

    [[nodiscard]] double width() const;
    [[nodiscard]] double centreOf(int column, bool seamless = false) const;
    /// The nearest column.
    [[nodiscard]] int columnAt(double x, bool seamless = false) const;
};

/// The smallest pitch at which values can be read.
double legiblePitch(int characters);
double legiblePitch(const Figure& figure);
/// The pitch at which a figure's first `frames` frames fill a width or, without `frames`, all of it does.
double fittingPitch(const Figure& figure, double width, std::optional<int> frames = std::nullopt);

/// Whether a source row lies under another with the same indices, and so needs none of its own.
bool repeatsIndices(const Figure& figure, RowIndex row);

struct RowPlace {
    double top = 0;
    /// Where the edges into the row meet.
    double junction = 0;
    /// Folded away, at the height of its fold.
    bool hidden = false;
};

/// Iterations that are left out.
struct Fold {
    double y = 0;
    std::size_t iterations = 0;
};

/// Where a figure's rows are, from the top of its pass.
struct Rows {
    Rows() = default;
    /// Long loops show their first and last iterations, and those around the rows in `focus`.
    Rows(const Figure& figure, double pitch, std::span<const RowIndex> focus = {});

    double cellHeight = 0;
    /// Between a row and the barrier under it.
    double clearance = 0;
    Table<RowIndex, RowPlace> places;
    std::vector<Fold> folds;
    double frameTop = 0;
    double frameBottom = 0;
    /// Where the frames' names stand above the pass, because edges would run through them on the frames' lower sides.
    std::optional<double> nameLine;
    double height = 0;

    /// Nothing if it is folded away.
    [[nodiscard]] std::optional<double> heightOf(const Figure& figure, const Barrier& barrier) const;
    /// The top and the bottom of the rows inside the frames.
    [[nodiscard]] std::pair<double, double> framedSpan(const Figure& figure) const;
};

/// Values are still legible, though their operators and edges have little room.
inline constexpr double tightestRowPitch = 35;
inline constexpr double lowestRowPitch = 54;
inline constexpr double highestRowPitch = 100;
/// Room for the kernel boundary above each pass but the first.
inline constexpr double boundaryHeight = 30;

struct PassLayout {
    const Figure* figure = nullptr;
    Columns columns;
    Rows rows;
    double top = 0;
    /// An edge that goes further sideways than this can never be seen whole.
    double viewWidth = 0;

    /// A row of short values shows them even while longer ones in other rows do not fit.
    [[nodiscard]] bool showsValues(RowIndex row) const;

    [[nodiscard]] double centreOf(RowIndex row, int column) const;
    [[nodiscard]] QRectF rectOf(RowIndex row, int column) const;
    [[nodiscard]] QRectF rectOf(Spot spot) const { return rectOf(spot.row, figure->cells[spot.cell].column); }
    [[nodiscard]] QPointF junctionOf(const Cell& cell) const;
    [[nodiscard]] QRectF frameRect(int frame) const;
};

} // namespace lanescope::diagram
