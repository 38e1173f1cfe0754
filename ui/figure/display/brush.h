#pragma once

#include "ui/figure/display/display_list.h"

#include <memory>

namespace lanescope {
enum class Language : std::uint8_t;
}

namespace lanescope::diagram {

class Fonts;

/// Adds shapes to the last layer of a display list, which must outlive it.
class Brush {
public:
    explicit Brush(DisplayList& list);

    void beginLayer(std::optional<QRectF> clip = {}, bool moves = false) const;
    /// The same brush, for shapes that are less opaque, or that move together.
    [[nodiscard]] Brush faded(double opacity) const;
    [[nodiscard]] Brush moving(Motion motion) const;
    /// The same brush, for text in the words of a program's language.
    [[nodiscard]] Brush speaking(Language language) const;

    void add(Shape shape) const;
    void box(const QRectF& rect, double radius, Colour fill, const Stroke& outline = {}) const {
        add(Box{rect, radius, fill, outline});
    }
    void line(QPointF from, QPointF to, const Stroke& stroke) const { add(Line{from, to, stroke}); }
    /// One line, or two parted by a line feed. Text that is too wide ends in an ellipsis.
    void text(const QRectF& rect, const QString& words, Font font, Colour colour,
              Qt::Alignment alignment = Qt::AlignCenter) const;
    /// Text in a rounded box that fits it.
    void pill(QPointF centre, const QString& words, Font font, Colour colour, Colour fill,
              const Stroke& outline = {}) const;

    [[nodiscard]] double widthOf(Font font, const QString& words) const;
    [[nodiscard]] QSizeF pillSize(Font font, const QString& words) const;

private:
    [[nodiscard]] QString spoken(const QString& words) const;

    DisplayList* m_list;
    std::shared_ptr<Fonts> m_fonts;
    double m_opacity = 1;
    std::size_t m_motion = 0;
    Language m_language{};
};

Stroke dashed(Colour colour, double width);
/// Nearer to the card's colour by a share of the way.
Colour paled(Colour colour, double share);
/// With a sign in place of each character that is not for printing, and that XML would not admit.
QString printable(QString text);

} // namespace lanescope::diagram
