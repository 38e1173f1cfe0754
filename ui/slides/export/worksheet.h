#pragma once

#include "ui/slides/shown_stop.h"

class QPainter;

namespace lanescope {

/// A4, in points.
inline constexpr QSize worksheetSize(595, 842);

struct WorksheetPage {
    diagram::DisplayList words;
    diagram::DisplayList figure;
    QPointF figureOrigin;
    double phase = 1;

    /// Always in the light theme, since it is for paper.
    void paintOn(QPainter& painter) const;
};

/// A page for each stop that predicts or, if none does, for each that has steps. What is left blank is nowhere in the
/// pages unless they are the key. Throws InputError if there is nothing to fill in.
std::vector<WorksheetPage> worksheetOf(const Deck& deck, bool isKey);

} // namespace lanescope
