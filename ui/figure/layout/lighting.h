#pragma once

#include "core/analysis/inquiry/subject.h"
#include "ui/figure/flow/figure.h"

namespace lanescope {
class Inquiry;
}

namespace lanescope::diagram {

/// The cells and edges of a figure that an inquiry lights up.
class Lighting {
public:
    /// The inquiry and the figure must outlive it.
    Lighting(const Inquiry& inquiry, const Figure& figure);

    [[nodiscard]] Relation relationOf(CellIndex cell) const { return m_cells[cell]; }
    /// Behind, Ahead or None.
    [[nodiscard]] Relation relationOf(const Edge& edge) const;
    /// The lit cells in their own rows and in those that they are read from. Ascending.
    [[nodiscard]] const std::vector<Spot>& spots() const { return m_spots; }
    [[nodiscard]] bool isLit(Spot spot) const;
    /// The column to bring into sight.
    [[nodiscard]] std::optional<int> focus() const { return m_focus; }

private:
    void lightCells();
    void lightReadings();
    void light(CellIndex cell, Relation relation);

    const Inquiry& m_inquiry;
    const Figure& m_figure;
    Table<CellIndex, Relation> m_cells;
    std::vector<Spot> m_spots;
    std::optional<int> m_focus;
};

/// What a click on a cell asks about.
Subject subjectOf(const Recording& recording, const Figure& figure, CellIndex cell);

} // namespace lanescope::diagram
