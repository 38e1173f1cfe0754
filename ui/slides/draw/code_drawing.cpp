#include "ui/slides/draw/code_drawing.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/text/code_text.h"

#include <algorithm>
#include <numeric>

namespace lanescope {
namespace {

using diagram::Role;

constexpr int smallestSlideCode = 11;
constexpr qsizetype mostRowsOfLine = 4;

} // namespace

CodeBlock::CodeBlock(const diagram::Brush& brush, std::vector<std::span<const CodeLine>> columns, const QRectF& area,
                     int largestSize, bool wantsAll)
    : m_columns(std::move(columns)), m_area(area) {
    std::uint32_t greatest = 10;
    for (const std::span<const CodeLine> column : m_columns) {
        for (const CodeLine& line : column) {
            greatest = std::max(greatest, line.number);
        }
    }
    m_gutter = QString::number(greatest).size() + 3;
    for (int size = largestSize; size >= smallestSlideCode; --size) {
        if (fit(brush, size, wantsAll)) {
            return;
        }
    }
    // Some line wraps at any size, so a listing is as large as its height allows.
    for (int size = largestSize; wantsAll && size >= smallestSlideCode; --size) {
        fit(brush, size, wantsAll);
        if (m_missing == 0) {
            return;
        }
    }
}

bool CodeBlock::fit(const diagram::Brush& brush, int size, bool wantsAll) {
    m_font = {size, diagram::Weight::Normal, true};
    m_letterWidth = brush.widthOf(m_font, QString(100, u'0')) / 100;
    m_rowHeight = 1.34 * size;
    const double width = m_area.width() / static_cast<double>(m_columns.size());
    m_lettersInRow = std::max<qsizetype>(static_cast<qsizetype>(width / m_letterWidth) - m_gutter, 16);

    const std::span<const CodeLine> lines = m_columns.front();
    m_shown.resize(lines.size());
    std::iota(m_shown.begin(), m_shown.end(), 0);
    std::ranges::stable_sort(m_shown, {}, [&](std::size_t line) { return lines[line].remoteness; });
    auto room = static_cast<qsizetype>(m_area.height() / m_rowHeight) - (wantsAll ? 1 : 0);
    bool wraps = false;
    std::size_t taken = 0;
    for (; taken < m_shown.size() && (taken == 0 || rowCountOf(m_shown[taken]) <= room); ++taken) {
        room -= rowCountOf(m_shown[taken]);
        wraps = wraps || rowCountOf(m_shown[taken]) > 1;
    }
    // Of lines that are set side by side, only those that differ are missed.
    m_missing =
        !wantsAll
            ? 0
            : std::count_if(m_shown.begin() + static_cast<std::ptrdiff_t>(taken), m_shown.end(), [&](std::size_t line) {
                  return m_columns.size() == 1 || lines[line].mark == CodeLine::Mark::Differs;
              });
    m_shown.resize(taken);
    std::ranges::sort(m_shown);
    return !wraps && m_missing == 0;
}

QStringList CodeBlock::rowsOf(const CodeLine& line) const {
    QString rest = line.text;
    const qsizetype leading = std::ranges::find_if(rest, [](QChar letter) { return letter != u' '; }) - rest.begin();
    QStringList rows;
    while (rest.size() > m_lettersInRow && rows.size() + 1 < mostRowsOfLine) {
        const qsizetype taken = bestBreakIn(QStringView(rest).first(m_lettersInRow + 1));
        rows << rest.first(taken);
        rest = QString(std::min(leading + 4, m_lettersInRow / 3), u' ') + rest.mid(taken);
    }
    return rows << rest;
}

qsizetype CodeBlock::rowCountOf(std::size_t line) const {
    qsizetype count = 1;
    for (const std::span<const CodeLine> column : m_columns) {
        count = std::max(count, rowsOf(column[line]).size());
    }
    return count;
}

double CodeBlock::height() const {
    double rows = m_missing > 0 ? 1 : 0;
    for (const std::size_t line : m_shown) {
        rows += static_cast<double>(rowCountOf(line));
    }
    return rows * m_rowHeight;
}

std::uint32_t CodeBlock::lineAt(QPointF point) const {
    double bottom = m_area.top();
    for (const std::size_t line : m_shown) {
        bottom += static_cast<double>(rowCountOf(line)) * m_rowHeight;
        if (m_area.contains(point) && point.y() < bottom) {
            return m_columns.front()[line].number;
        }
    }
    return 0;
}

void CodeBlock::draw(const diagram::Brush& brush) const {
    QRectF rect(m_area.topLeft(), QSizeF(m_area.width() / static_cast<double>(m_columns.size()), 0));
    for (const std::size_t line : m_shown) {
        rect.moveTop(rect.bottom());
        rect.setHeight(static_cast<double>(rowCountOf(line)) * m_rowHeight);
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            drawLine(brush, m_columns[column][line], rect.translated(static_cast<double>(column) * rect.width(), 0));
        }
    }
    if (m_missing > 0) {
        const double left = m_area.left() + static_cast<double>(m_gutter) * m_letterWidth;
        brush.text({left, rect.bottom(), rect.width(), m_rowHeight}, "and " + counted(m_missing, "more line"),
                   {m_font.size}, Role::MutedText, Qt::AlignLeft);
    }
}

void CodeBlock::drawLine(const diagram::Brush& brush, const CodeLine& line, const QRectF& rect) const {
    using Mark = CodeLine::Mark;
    if (line.number == 0) {
        return;
    }
    if (line.mark != Mark::None) {
        const auto [fill, edge] = line.mark == Mark::Faulty    ? std::pair(Role::ProblemFill, Role::Problem)
                                  : line.mark == Mark::Differs ? std::pair(Role::ReadFill, Role::Read)
                                                               : std::pair(Role::WrittenFill, Role::Written);
        brush.add(diagram::Box{.rect = rect, .fill = fill, .crisp = true});
        brush.add(diagram::Box{.rect = {rect.topLeft(), QSizeF(3, rect.height())}, .fill = edge, .crisp = true});
    }
    QRectF row(rect.left(), rect.top(), static_cast<double>(m_gutter - 2) * m_letterWidth, m_rowHeight);
    brush.text(row, QString::number(line.number), m_font, Role::MutedText, Qt::AlignRight);
    const std::vector<bool> inComment = commentMask(line.text);
    const QStringList rows = rowsOf(line);
    const qsizetype commentLength = std::find(inComment.rbegin(), inComment.rend(), false) - inComment.rbegin();
    for (const QString& text : rows) {
        row.setLeft(rect.left() + static_cast<double>(m_gutter - 1) * m_letterWidth);
        row.setRight(rect.right());
        const qsizetype code = rows.size() == 1 ? text.size() - commentLength : text.size();
        brush.text(row, text.first(code), m_font, Role::Text, Qt::AlignLeft);
        brush.text(row.adjusted(static_cast<double>(code) * m_letterWidth, 0, 0, 0), text.mid(code), m_font,
                   Role::MutedText, Qt::AlignLeft);
        row.translate(0, m_rowHeight);
    }
}

} // namespace lanescope
