#include "ui/figure/flow/value_text.h"
#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lanescope::diagram {
namespace {

struct Shown {
    Look look = Look::Absent;
    std::optional<CellIndex> cell;
};

/// For each row that the steps on show read, the columns that they do.
using ReadColumns = std::map<RowIndex, std::vector<bool>>;

ReadColumns readColumns(const PassCanvas& canvas) {
    ReadColumns read;
    if (!canvas.current) {
        return read;
    }
    std::vector<bool> inSight;
    for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
        inSight.push_back(canvas.inSight(row));
    }
    for (StepIndex step = canvas.moment.firstStep.value_or(*canvas.current); step <= *canvas.current; ++step) {
        for (const SpotReading& reading : canvas.figure.actions[step].readings) {
            if (inSight[reading.spot.row.value]) {
                std::vector<bool>& columns = read.try_emplace(reading.spot.row, canvas.figure.columns).first->second;
                columns[canvas.figure.cells[reading.spot.cell].column] = true;
            }
        }
    }
    return read;
}

/// A row that is still to come has only the cells that it will write. Where data chooses those, as among bins, all are
/// there with what they hold so far.
Shown unreachedAt(const PassCanvas& canvas, RowIndex row, int column, CellIndex last, bool own) {
    const Figure& figure = canvas.figure;
    const Band& band = figure.bandOf(row);
    if (figure.valueOf(last).strays() || !band.isIndexedByData || band.isByItem()) {
        return {own && !figure.valueOf(last).strays() ? Look::Future : Look::Absent, last};
    }
    const std::optional<CellIndex> older = figure.cellAt(row, column, StepIndex());
    const bool isKnown =
        !canvas.future && band.rows.front() == row && older && figure.valueOf(*older).content == Value::Content::Known;
    return isKnown ? Shown{Look::Idle, older} : Shown{Look::Future, last};
}

Shown shownAt(const PassCanvas& canvas, RowIndex row, int column, bool read) {
    const Figure& figure = canvas.figure;
    const std::optional<CellIndex> last = figure.cellAt(row, column, afterAllSteps);
    if (!last) {
        return {};
    }
    const Cell& cell = figure.cells[*last];
    const Value& final = figure.valueOf(*last);
    const bool own = cell.row == row && (final.event || figure.rows[row].source || figure.actions.empty());
    const bool strays = final.strays();
    if (read && !strays && (!final.event || !canvas.isOnShow(final.step))) {
        return {Look::Read, last};
    }
    if (canvas.future || !figure.isReached(row, canvas.toCome)) {
        return unreachedAt(canvas, row, column, *last, own);
    }
    if (own && final.event && final.step >= canvas.toCome) {
        return {strays ? Look::Absent : Look::Future, last};
    }
    if (strays) {
        return {Look::Stray, last};
    }
    if (own && final.isWritten() && canvas.isOnShow(final.step)) {
        return {canvas.isPlaying(final.step) || canvas.moment.withheld ? Look::Awaited : Look::Written, last};
    }
    if (canvas.moment.withheld && final.isWritten() && canvas.isOnShow(final.step)) {
        return {Look::Future, last};
    }
    if (read) {
        return {Look::Read, last};
    }
    if (final.content == Value::Content::Unset) {
        return {Look::Unset, last};
    }
    if (own) {
        return {Look::Held, last};
    }
    return {cell.lastRead >= row && cell.lastUse > figure.rows[row].step ? Look::Carried : Look::Idle, last};
}

void drawCell(const PassCanvas& canvas, const Brush& brush, const QRectF& rect, CellIndex cell, Look look) {
    const Value& value = canvas.figure.valueOf(cell);
    const std::string text = shortText(canvas.flow, value);
    if (const Style style = styleOf(look);
        canvas.flow.memories[value.memory].binaryDigits > 0 && style.text && !text.empty()) {
        brush.box(rect, cornerOf(rect), style.fill, style.outline);
        drawCellText(brush, rect, look, text, canvas.figure.longestText,
                     canvas.recording.plan.passes[canvas.flow.pass].markedBit);
    } else {
        drawCell(brush, rect, look, text, canvas.figure.longestText);
    }
    if (look == Look::Awaited && canvas.moment.withheld) {
        drawQuestion(brush, rect);
    }
}

/// Cells that hold a value and have no part in the step are shaded by it.
Colour barColour(const PassCanvas& canvas, const Shown& shown) {
    if (shown.look != Look::Held || !shown.cell) {
        return styleOf(shown.look).solid;
    }
    const Cell& cell = canvas.figure.cells[*shown.cell];
    const Row& row = canvas.figure.rows[cell.row];
    const double value = magnitudeOf(canvas.flow, canvas.flow.values[cell.value]);
    if (std::isnan(value)) {
        return Role::Problem;
    }
    const double amount = row.high > row.low ? std::clamp((value - row.low) / (row.high - row.low), 0.0, 1.0) : 0.4;
    return {Role::Outline, Role::MutedText, 0.8 * amount};
}

/// Columns too narrow for values become bars, and columns narrower than a pixel merge.
template <class ShownAt>
void drawStrip(const PassCanvas& canvas, const Brush& brush, RowIndex row, ShownAt shownIn) {
    const Columns& columns = canvas.layout.columns;
    const auto [first, end] = canvas.columnsInSight(canvas.figure.bandOf(row).seamless);
    const int merged = static_cast<int>(std::ceil(1.5 / columns.pitch));
    for (int column = first - first % merged; column < end; column += merged) {
        Shown shown;
        for (int part = column; part < std::min(column + merged, end); ++part) {
            shown = std::ranges::max(shown, shownIn(part), {}, &Shown::look);
        }
        if (shown.look != Look::Absent) {
            brush.add(Box{.rect = canvas.layout.rectOf(row, column).adjusted(0, 0, (merged - 1) * columns.pitch, 0),
                          .fill = barColour(canvas, shown),
                          .crisp = columns.cellWidth >= columns.pitch});
        }
    }
}

/// Above rows that edges leave, below the last row, and beside the edge into any other.
void drawIndices(const PassCanvas& canvas, RowIndex row) {
    const Figure& figure = canvas.figure;
    const Storage& memory = figure.memoryOf(row);
    const Band& band = figure.bandOf(row);
    const bool below = !figure.rows[row].source && row.value + 1 == figure.rows.size() && row >= figure.endFramedRow;
    const bool isInner = !below && !figure.rows[row].source;
    const bool beside = isInner && (band.isByItem() || !figure.rows[row].edges.empty());
    if ((isInner && !band.isByItem() && !(band.isIndexedByData && band.rows.front() == row)) ||
        repeatsIndices(figure, row)) {
        return;
    }
    const Font font{11};
    const auto [first, end] = canvas.columnsInSight(band.seamless);
    const std::int64_t largest = memory.space == Space::Private ? figure.frameColumns : memory.length - 1;
    const double width = canvas.widthOf(font, QString::number(largest)) + 6;
    const auto skip = static_cast<int>(std::bit_ceil(static_cast<unsigned>(
        std::ceil((canvas.layout.columns.legible ? 1 : 2) * width / canvas.layout.columns.pitch))));
    double free = canvas.picture.plot.left() - width;
    for (int column = first; column < end; ++column) {
        if (((column - band.indent) % figure.frameColumns) % skip != 0) {
            continue;
        }
        const Shown shown = shownAt(canvas, row, column, false);
        const QRectF cell = canvas.layout.rectOf(row, column);
        QRectF line(cell.center().x() + (beside ? 6 : -width / 2), below ? cell.bottom() + 3 : cell.top() - 15, width,
                    12);
        if (shown.look == Look::Absent || !shown.cell || line.left() < free - 0.01) {
            continue;
        }
        const QString text = QString::number(canvas.flow.numberOf(figure.valueOf(*shown.cell)));
        if (cell.center().x() > canvas.picture.plot.left() && !beside) {
            line.moveCenter({std::max(line.center().x(), canvas.picture.plot.left() + canvas.widthOf(font, text) / 2),
                             line.center().y()});
        }
        free = line.right();
        const Colour colour = shown.look == Look::Stray    ? Role::Problem
                              : shown.look == Look::Future ? Role::Faint
                                                           : Role::MutedText;
        canvas.text(beside ? line : line.adjusted(-20, 0, 20, 0), text, font, colour,
                    beside ? Qt::AlignLeft : Qt::AlignCenter);
    }
}

void drawRow(const PassCanvas& canvas, RowIndex row, const std::vector<bool>& read) {
    drawIndices(canvas, row);
    if (!canvas.layout.showsValues(row)) {
        drawStrip(canvas, canvas.faded(canvas.opacityOf(false)), row,
                  [&](int column) { return shownAt(canvas, row, column, read[column]); });
        return;
    }
    const auto [first, end] = canvas.columnsInSight(canvas.figure.bandOf(row).seamless);
    for (int column = first; column < end; ++column) {
        const Shown shown = shownAt(canvas, row, column, read[column]);
        if (!shown.cell || shown.look == Look::Absent) {
            continue;
        }
        const bool lit = std::ranges::binary_search(canvas.litSpots, Spot{*shown.cell, row});
        drawCell(canvas, canvas.faded(canvas.opacityOf(lit)), canvas.layout.rectOf(row, column), *shown.cell,
                 shown.look);
    }
}

/// The cell counts up, or whatever its atomics do, as each takes its turn.
void drawQueue(const PassCanvas& canvas, const QRectF& rect, std::span<const EventIndex> writers) {
    double since = 0;
    for (const EventIndex index : writers) {
        const Event& event = canvas.trace.events[index];
        const Site& site = canvas.recording.program->sites[event.site];
        const double until = canvas.during(index, {arrivalPhase}).appears;
        drawCell(canvas.moving({std::exchange(since, until), until + 0.15 / canvas.costs.turns.count()}), rect,
                 Look::AlsoWritten, shortText(site.type, canvas.trace.valueOf(event, site)), canvas.figure.longestText);
    }
}

} // namespace

void drawCells(const PassCanvas& canvas) {
    ReadColumns read = readColumns(canvas);
    for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
        if (canvas.inSight(row)) {
            drawRow(canvas, row, read.try_emplace(row, canvas.figure.columns).first->second);
        }
    }
}

void drawArrivals(const PassCanvas& canvas) {
    const Figure& figure = canvas.figure;
    const Motion arrival{.appears = arrivalPhase, .opaque = 1};
    std::map<std::uint32_t, Brush> brushes;
    std::map<RowIndex, std::vector<bool>> strips;
    for (const auto& [index, writers] : canvas.writers) {
        const Cell& cell = figure.cells[index];
        if (cell.parked || figure.valueOf(index).strays()) {
            continue;
        }
        if (!canvas.layout.showsValues(cell.row)) {
            strips.try_emplace(cell.row, figure.columns).first->second[cell.column] = true;
            continue;
        }
        const QRectF rect = canvas.layout.rectOf(cell.row, cell.column);
        if (canvas.queuesAt(writers) && canvas.isLit(index) && !canvas.moment.withheld) {
            drawQueue(canvas, rect, writers);
        }
        const std::uint32_t turn = canvas.turnOf(writers.back());
        if (!brushes.contains(turn)) {
            brushes.emplace(turn, canvas.moving(canvas.during(writers.back(), arrival)));
        }
        drawCell(canvas, brushes.at(turn).faded(canvas.opacityOf(canvas.isLit(index))), rect, index, Look::Written);
    }
    for (const auto& strip : strips) {
        drawStrip(canvas, canvas.moving(arrival).faded(canvas.opacityOf(false)), strip.first,
                  [&](int column) { return Shown{strip.second[column] ? Look::Written : Look::Absent}; });
    }
}

} // namespace lanescope::diagram
