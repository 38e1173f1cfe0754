#pragma once

#include "ui/figure/display/brush.h"
#include "ui/slides/slide.h"

namespace lanescope {

/// Lines of code as they fit an area: the least remote ones, in the greatest size that wraps none of them.
/// Several columns have as many lines each, and keep them level.
class CodeBlock {
public:
    /// If `wantsAll`, it also grows smaller to make room for more lines.
    CodeBlock(const diagram::Brush& brush, std::vector<std::span<const CodeLine>> columns, const QRectF& area,
              int largestSize, bool wantsAll);

    void draw(const diagram::Brush& brush) const;
    [[nodiscard]] double height() const;
    /// The number of the line at a point, or zero.
    [[nodiscard]] std::uint32_t lineAt(QPointF point) const;

private:
    /// Gives whether all that was wanted fits.
    bool fit(const diagram::Brush& brush, int size, bool wantsAll);
    [[nodiscard]] QStringList rowsOf(const CodeLine& line) const;
    [[nodiscard]] qsizetype rowCountOf(std::size_t line) const;
    void drawLine(const diagram::Brush& brush, const CodeLine& line, const QRectF& rect) const;

    std::vector<std::span<const CodeLine>> m_columns;
    QRectF m_area;
    diagram::Font m_font;
    double m_letterWidth = 1;
    double m_rowHeight = 1;
    qsizetype m_gutter = 0;
    qsizetype m_lettersInRow = 0;
    /// Positions in the columns, ascending.
    std::vector<std::size_t> m_shown;
    /// A last row says that so many are missing.
    std::size_t m_missing = 0;
};

} // namespace lanescope
