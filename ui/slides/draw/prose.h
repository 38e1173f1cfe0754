#pragma once

#include "ui/figure/display/brush.h"

namespace lanescope {

struct ProseStyle {
    /// It takes the greatest size at which it fits. What does not fit at the least ends in an ellipsis.
    int largest = 15;
    int smallest = 11;
    diagram::Role role = diagram::Role::Text;
    diagram::Weight weight = diagram::Weight::Normal;
    bool isCentredVertically = false;
};

// Both wrap the words, and give the height that they took.

double drawWords(const diagram::Brush& brush, const QRectF& rect, const QString& words, const ProseStyle& style);
/// With its paragraphs, lists, bold words, code and formulas.
double drawMarkdown(const diagram::Brush& brush, const QRectF& rect, const QString& markdown, const ProseStyle& style);

} // namespace lanescope
