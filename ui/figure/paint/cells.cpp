#include "ui/figure/flow/cell_text.h"
#include "ui/figure/paint/pass_canvas.h"
#include "ui/figure/paint/route.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lanescope::diagram {
namespace {

/// From the least to the most important: where several columns share a pixel, the last wins.
enum class Look : std::uint8_t { Absent, Unset, Idle, Future, Carried, Held, Awaited, Read, Written, Stray };

struct Shown {
    Look look = Look::Absent;
    std::optional<CellIndex> cell;
};

/// The columns of a row that the current step reads.
std::vector<bool> readColumns(const PassCanvas& canvas, RowIndex row) {
    std::vector<bool> read(canvas.figure.columns);
    if (!canvas.current) {
        return read;
    }
    for (const Reading& reading : canvas.figure.actions[*canvas.current].readings) {
        if (reading.spot.row == row) {
            read[canvas.figure.cells[reading.spot.cell].column] = true;
        }
    }
    return read;
}

Shown shownAt(const PassCanvas& canvas, RowIndex row, int column, bool read) {
    const Figure& figure = canvas.figure;
    const std::optional<CellIndex> last = figure.cellAt(row, column, afterAllSteps);
    if (!last) {
        return {};
    }
    const Cell& final = figure.cells[*last];
    const bool own = final.row == row && (final.event || figure.rows[row].source || figure.actions.empty());
    const bool strays = final.content == Cell::Content::OutOfBounds;
    if (read && !strays && final.step != canvas.current) {
        return {Look::Read, last};
    }
    if (canvas.future || !figure.isReached(row, canvas.toCome)) {
        return {own && !strays ? Look::Future : Look::Absent, last};
    }
    if (own && final.event && final.step >= canvas.toCome) {
        return {strays ? Look::Absent : Look::Future, last};
    }
    if (strays) {
        return {Look::Stray, last};
    }
    if (own && final.written && final.step == canvas.current) {
        return {Look::Awaited, last};
    }
    if (canvas.withheld && final.written && final.step == canvas.current) {
        return {Look::Future, last};
    }
    if (read) {
        return {Look::Read, last};
    }
    if (final.content == Cell::Content::Unset) {
        return {Look::Unset, last};
    }
    if (own) {
        return {Look::Held, last};
    }
    return {final.lastRead >= row && final.lastUse > figure.rows[row].step ? Look::Carried : Look::Idle, last};
}

struct Style {
    QBrush fill;
    QPen outline;
    QColor text;
    /// Stands in for all three where a cell is too narrow for them.
    QColor solid;
};

Style styleOf(const Theme& theme, Look look) {
    switch (look) {
    case Look::Unset:
        return {Qt::NoBrush, QPen(theme.border, 1), theme.faint, theme.idleFill};
    case Look::Idle:
        return {theme.idleFill, QPen(theme.border, 1), theme.faint, theme.border};
    case Look::Future:
        return {Qt::NoBrush,
                dashedPen(blend(theme.border, theme.outline, 0.5), 1),
                {},
                blend(theme.idleFill, theme.border, 0.6)};
    case Look::Carried:
        return {theme.idleFill, QPen(theme.border, 1), theme.mutedText, theme.border};
    case Look::Awaited:
        return {theme.writtenFill, dashedPen(theme.written, 1.5), {}, blend(theme.writtenFill, theme.written, 0.3)};
    case Look::Read:
        return {theme.readFill, QPen(theme.read, 2.5), theme.text, theme.read};
    case Look::Written:
        return {theme.written, QPen(theme.written, 2), theme.textOnAccent, theme.written};
    case Look::Stray:
        return {theme.problemFill, dashedPen(theme.problem, 1.5), theme.problem, theme.problem};
    default:
        return {theme.card, QPen(theme.outline, 1.2), theme.text, theme.faint};
    }
}

void paintCell(const PassCanvas& canvas, const QRectF& rect, const Cell& cell, Look look) {
    const Style style = styleOf(canvas.theme, look);
    canvas.box(rect, std::min(5.0, rect.width() / 5), style.fill, style.outline);
    if (look == Look::Awaited && canvas.withheld) {
        canvas.text(rect, "?", canvas.theme.font(0.3 * rect.height() + 7.5, QFont::Bold), canvas.theme.written);
    }
    if (!style.text.isValid()) {
        return;
    }
    std::string text = cellText(canvas.figure, cell);
    if (text.empty()) {
        text = look == Look::Stray ? "!" : look == Look::Read ? "?" : "·";
    }
    const double tallest = text.find('\n') == std::string::npos ? 0.3 * rect.height() + 7.5 : 0.4 * rect.height();
    // Sized for at least two digits, so that the usual values all look alike.
    const int characters = std::max(std::min(canvas.figure.longestText, 3), longestLineOf(text));
    const double size = std::max(11.0, std::floor(std::min(tallest, (rect.width() - 6) / (0.65 * characters))));
    const bool quiet = look == Look::Idle || look == Look::Carried || size < 12;
    canvas.text(rect, QString::fromStdString(text), canvas.theme.font(size, quiet ? QFont::Medium : QFont::DemiBold),
                style.text);
}

/// Cells that hold a value and have no part in the step are shaded by it.
QColor barColour(const PassCanvas& canvas, const Shown& shown) {
    if (shown.look != Look::Held || !shown.cell) {
        return styleOf(canvas.theme, shown.look).solid;
    }
    const Cell& cell = canvas.figure.cells[*shown.cell];
    const Row& row = canvas.figure.rows[cell.row];
    const double value = magnitudeOf(canvas.figure.memories[cell.memory].element, canvas.figure.valueOf(cell));
    if (std::isnan(value)) {
        return canvas.theme.problem;
    }
    const double amount = row.high > row.low ? std::clamp((value - row.low) / (row.high - row.low), 0.0, 1.0) : 0.4;
    return blend(canvas.theme.outline, canvas.theme.mutedText, 0.8 * amount);
}

/// Columns too narrow for values become bars, and columns narrower than a pixel merge.
template <class ShownAt>
void paintStrip(const PassCanvas& canvas, RowIndex row, ShownAt shownIn) {
    const Columns& columns = canvas.layout.columns;
    const auto [first, end] = canvas.columnsInSight(canvas.figure.memoryOf(row).seamless);
    const int merged = static_cast<int>(std::ceil(1.5 / columns.pitch));
    // Smoothed edges would leave seams between bars that touch.
    canvas.painter.setRenderHint(QPainter::Antialiasing, columns.cellWidth < columns.pitch);
    for (int column = first - first % merged; column < end; column += merged) {
        Shown shown;
        for (int part = column; part < std::min(column + merged, end); ++part) {
            shown = std::ranges::max(shown, shownIn(part), {}, &Shown::look);
        }
        if (shown.look != Look::Absent) {
            canvas.painter.fillRect(canvas.layout.rectOf(row, column).adjusted(0, 0, (merged - 1) * columns.pitch, 0),
                                    barColour(canvas, shown));
        }
    }
    canvas.painter.setRenderHint(QPainter::Antialiasing);
}

/// Above rows that edges leave, below the last row, and beside the edge into any other.
void paintIndices(const PassCanvas& canvas, RowIndex row) {
    const Figure& figure = canvas.figure;
    const Storage& memory = figure.memoryOf(row);
    const bool below = !figure.rows[row].source && row.value + 1 == figure.rows.size() && row >= figure.endFramedRow;
    const bool beside = !below && !figure.rows[row].source;
    if ((beside && memory.layout != Storage::Layout::ByItem) || repeatsIndices(figure, row)) {
        return;
    }
    const QFont font = canvas.theme.font(11);
    const auto [first, end] = canvas.columnsInSight(memory.seamless);
    const std::int64_t largest = memory.space == Space::Private ? figure.frameColumns : memory.length - 1;
    const double width = textWidth(font, QString::number(largest)) + 6;
    const auto skip = static_cast<int>(std::bit_ceil(static_cast<unsigned>(
        std::ceil((canvas.layout.columns.legible ? 1 : 2) * width / canvas.layout.columns.pitch))));
    double free = canvas.picture.plot.left() - width;
    for (int column = first; column < end; ++column) {
        if (((column - memory.indent) % figure.frameColumns) % skip != 0) {
            continue;
        }
        const Shown shown = shownAt(canvas, row, column, false);
        const QRectF cell = canvas.layout.rectOf(row, column);
        QRectF line(cell.center().x() + (beside ? 6 : -width / 2), below ? cell.bottom() + 3 : cell.top() - 15, width,
                    12);
        if (shown.look == Look::Absent || !shown.cell || line.left() < free - 0.01) {
            continue;
        }
        const QString text = QString::number(figure.cells[*shown.cell].index);
        if (cell.center().x() > canvas.picture.plot.left() && !beside) {
            line.moveCenter({std::max(line.center().x(), canvas.picture.plot.left() + textWidth(font, text) / 2),
                             line.center().y()});
        }
        free = line.right();
        const QColor colour = shown.look == Look::Stray    ? canvas.theme.problem
                              : shown.look == Look::Future ? canvas.theme.faint
                                                           : canvas.theme.mutedText;
        canvas.text(beside ? line : line.adjusted(-20, 0, 20, 0), text, font, colour,
                    beside ? Qt::AlignLeft : Qt::AlignCenter);
    }
}

void paintRow(const PassCanvas& canvas, RowIndex row) {
    const std::vector<bool> read = readColumns(canvas, row);
    paintIndices(canvas, row);
    if (!canvas.layout.showsValues(row)) {
        canvas.painter.setOpacity(canvas.opacityOf(false));
        paintStrip(canvas, row, [&](int column) { return shownAt(canvas, row, column, read[column]); });
        canvas.painter.setOpacity(1);
        return;
    }
    const auto [first, end] = canvas.columnsInSight(canvas.figure.memoryOf(row).seamless);
    for (int column = first; column < end; ++column) {
        const Shown shown = shownAt(canvas, row, column, read[column]);
        if (!shown.cell || shown.look == Look::Absent) {
            continue;
        }
        canvas.painter.setOpacity(canvas.opacityOf(canvas.lighting && canvas.lighting->isLit({*shown.cell, row})));
        paintCell(canvas, canvas.layout.rectOf(row, column), canvas.figure.cells[*shown.cell], shown.look);
    }
    canvas.painter.setOpacity(1);
}

} // namespace

void paintCells(const PassCanvas& canvas) {
    for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
        if (canvas.inSight(row)) {
            paintRow(canvas, row);
        }
    }
}

void paintArrivals(const PassCanvas& canvas) {
    if (!canvas.current || canvas.phase <= arrivalPhase) {
        return;
    }
    const Figure& figure = canvas.figure;
    const double arrived = std::min(1.0, (canvas.phase - arrivalPhase) / (1 - arrivalPhase));
    std::map<RowIndex, std::vector<bool>> strips;
    for (const CellIndex index : figure.actions[*canvas.current].writes) {
        const Cell& cell = figure.cells[index];
        const QRectF rect = canvas.layout.rectOf(cell.row, cell.column);
        if (cell.parked || cell.content == Cell::Content::OutOfBounds || !canvas.inSight(rect)) {
            continue;
        }
        canvas.painter.setOpacity(arrived * canvas.opacityOf(canvas.isLit(index)));
        if (canvas.layout.showsValues(cell.row)) {
            paintCell(canvas, rect, cell, Look::Written);
        } else {
            strips.try_emplace(cell.row, figure.columns).first->second[cell.column] = true;
        }
    }
    canvas.painter.setOpacity(arrived * canvas.opacityOf(false));
    for (const auto& strip : strips) {
        paintStrip(canvas, strip.first,
                   [&](int column) { return Shown{strip.second[column] ? Look::Written : Look::Absent}; });
    }
    canvas.painter.setOpacity(1);
}

} // namespace lanescope::diagram
