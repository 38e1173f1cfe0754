#pragma once

#include "ui/figure/grid/abridging.h"
#include "ui/figure/grid/tableau.h"

namespace lanescope::diagram::grid {

/// What the work-item in focus does, with its own indices and values.
struct Spelling {
    /// "acc += ", and "As[1][2] * Bs[2][3]"
    QString target;
    std::vector<Piece> code;
    /// "104 + 1 × 4". Empty if the statement handles no data.
    std::vector<Piece> working;
    QString relation = " = ";
    /// "108"
    QString result;
    /// "from A[5][6] and B[6][7]"
    QString origins;
};

/// Nothing if the work-item has no part in the steps on show.
std::optional<Spelling> spell(const Tableau& tableau);

} // namespace lanescope::diagram::grid
