#pragma once

#include "ui/kit/theme/theme.h"

#include <QPainter>

namespace lanescope::diagram {

/// A painter with a theme, and the few strokes that the whole diagram is made of.
struct Brush {
    QPainter& painter;
    /// Its text scale is 1: the painter does the scaling.
    const Theme& theme;

    void box(const QRectF& rect, double radius, const QBrush& fill, const QPen& outline) const;
    void line(QPointF from, QPointF to, const QPen& pen) const;
    /// One line, or two parted by a line feed. Text that is too wide ends in an ellipsis.
    void text(const QRectF& rect, const QString& words, const QFont& font, const QColor& colour,
              Qt::Alignment alignment = Qt::AlignCenter) const;
    /// Text in a rounded box that fits it.
    void pill(QPointF centre, const QString& words, const QFont& font, const QColor& colour, const QColor& fill,
              const QPen& outline) const;
};

double textWidth(const QFont& font, const QString& words);
QSizeF pillSize(const QFont& font, const QString& words);
QPen dashedPen(const QColor& colour, double width);
/// With thousands separators, whatever the locale.
QString countText(std::size_t count);

} // namespace lanescope::diagram
