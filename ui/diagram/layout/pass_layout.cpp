#include "ui/diagram/layout/pass_layout.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

constexpr double widestFrameGap = 26;
/// The most of a frame's width that the gap beside it may take.
constexpr double frameGapShare = 0.4;
/// The width of a digit in the smallest font that a cell uses.
constexpr double narrowestDigit = 7.1;
constexpr double indexLineHeight = 17;
constexpr double frameLabelHeight = 14;
constexpr double foldHeight = 30;
constexpr double barrierClearance = 7;
constexpr double barrierSpacing = 5;

int framesOf(const Figure& figure) {
    return std::max(1, static_cast<int>(figure.groups.size()));
}

/// Marks the rows to hide, and gives for the first row of each hidden run the number of iterations in it.
std::map<RowIndex, std::size_t> foldLoops(const Figure& figure, RowIndex focus, Table<RowIndex, RowPlace>& places) {
    std::map<RowIndex, std::size_t> runs;
    for (const LongLoop& loop : figure.longLoops) {
        const std::size_t count = loop.starts.size() - 1;
        const auto next = static_cast<std::size_t>(std::ranges::upper_bound(loop.starts, focus) - loop.starts.begin());
        std::optional<RowIndex> run;
        for (std::size_t iteration = 2; iteration + 1 < count; ++iteration) {
            if (next <= count && (iteration + 1 == next || iteration + 2 == next)) {
                run.reset();
                continue;
            }
            run = run.value_or(loop.starts[iteration]);
            ++runs[*run];
            for (RowIndex row = loop.starts[iteration]; row < loop.starts[iteration + 1]; ++row)
                places[row].hidden = true;
        }
    }
    return runs;
}

} // namespace

Columns::Columns(const Figure& figure, double columnPitch, double leftEdge)
    : perFrame(figure.frameColumns), frames(framesOf(figure)), count(figure.columns), pitch(columnPitch),
      left(leftEdge), frameGap(std::min(widestFrameGap, frameGapShare * perFrame * pitch)),
      legible(pitch >= legiblePitch(figure) - 0.01) {
    const double space = pitch < 4 ? 0 : std::clamp(0.25 * pitch - 4, pitch < 12 ? 1.0 : 2.0, 10.0);
    cellWidth = std::min(pitch - space, std::max(50.0, 11.0 * figure.longestText + 14));
}

double Columns::width() const {
    return count * pitch + frames * frameGap + (count > frames * perFrame ? frameGap / 2 : 0);
}

double Columns::centreOf(int column, bool seamless) const {
    const double gaps = seamless ? frames / 2.0 : 0.5 + std::min(column / perFrame, frames);
    return left + gaps * frameGap + (column + 0.5) * pitch;
}

int Columns::columnAt(double x, bool seamless) const {
    const double frame = std::clamp<double>(std::floor((x - left) / (perFrame * pitch + frameGap)), 0, frames);
    const double column = std::floor((x - left - (seamless ? frames / 2.0 : frame + 0.5) * frameGap) / pitch);
    return static_cast<int>(std::clamp<double>(column, 0, count - 1));
}

double legiblePitch(const Figure& figure) {
    return std::max(21.0, narrowestDigit * figure.longestText + 7);
}

double fittingPitch(const Figure& figure, double width, std::optional<int> frames) {
    const int columns = frames ? *frames * figure.frameColumns : figure.columns;
    const double gaps =
        frames.value_or(framesOf(figure)) + (columns > framesOf(figure) * figure.frameColumns ? 0.5 : 0);
    return std::max((width - gaps * widestFrameGap) / columns,
                    width / (columns + gaps * frameGapShare * figure.frameColumns));
}

Rows::Rows(const Figure& figure, double pitch, RowIndex focus)
    : cellHeight(std::lerp(25.0, 36.0, (pitch - lowestRowPitch) / (highestRowPitch - lowestRowPitch))),
      places(figure.rows.size()) {
    const std::map<RowIndex, std::size_t> runs = foldLoops(figure, focus, places);
    const double gap = pitch - cellHeight;
    const double drop = std::max(16.0, 0.42 * gap);
    double y = figure.pass.value > 0 ? boundaryHeight : 0;
    const auto encloseAt = [&](RowIndex row) {
        if (row == figure.firstFramedRow)
            frameTop = y + (row.value == 0 ? 4 : std::max(7.0, 0.25 * gap));
        if (row != figure.endFramedRow)
            return;
        const bool last = row == figure.rows.endKey();
        const bool works = !last && std::ranges::any_of(figure.rows[row].edges, [&](const Edge& edge) {
            return figure.cells[edge.to].operation || edge.address || figure.cells[edge.from.cell].parked;
        });
        // What work-items compute for a global row, they compute inside their frame.
        frameBottom = y + frameLabelHeight + 8 + (works || row == figure.firstFramedRow ? gap : 0);
    };

    for (RowIndex row; row < figure.rows.endKey(); ++row) {
        encloseAt(row);
        RowPlace& place = places[row];
        if (place.hidden) {
            if (row.value == 0 || !places[RowIndex(row.value - 1)].hidden) {
                folds.push_back({y + 0.6 * foldHeight + barrierClearance, runs.at(row)});
                y += foldHeight;
            }
            place.top = place.junction = folds.back().y;
            continue;
        }
        if (figure.rows[row].source) {
            place.top = y + indexLineHeight + (row.value == 0 ? 0 : row < figure.firstFramedRow ? 3 : 12);
            place.top += row == figure.firstFramedRow ? 8 : 0;
        } else if (row == figure.endFramedRow) {
            place.top = frameBottom + std::max(16.0, 0.35 * gap);
        } else {
            place.top = y + gap + (row == figure.firstFramedRow ? 6 : 0) + (figure.rows[row].collective ? 14 : 0);
        }
        place.junction = place.top - drop - (figure.rows[row].collective ? 4 : 0);
        if (row == figure.endFramedRow && frameBottom > y + gap)
            place.junction = frameBottom - frameLabelHeight - 10;
        y = place.top + cellHeight;
    }
    encloseAt(figure.rows.endKey());
    height = figure.endFramedRow == figure.rows.endKey() ? frameBottom + 12 : y + indexLineHeight;
}

std::optional<double> Rows::heightOf(const Figure& figure, const Barrier& barrier) const {
    const double offset = barrierSpacing * std::min(barrier.rank, 2);
    if (barrier.late && barrier.rowsAbove < places.size()) {
        const RowPlace& below = places[RowIndex(barrier.rowsAbove)];
        if (below.hidden)
            return std::nullopt;
        return RowIndex(barrier.rowsAbove) == figure.endFramedRow ? frameBottom - 11 : below.top - barrierClearance;
    }
    if (barrier.rowsAbove <= figure.firstFramedRow.value)
        return frameTop + barrierClearance + offset;
    const RowPlace& above = places[RowIndex(barrier.rowsAbove - 1)];
    return above.hidden ? std::nullopt : std::optional(above.top + cellHeight + barrierClearance + offset);
}

double PassLayout::centreOf(RowIndex row, int column) const {
    return columns.centreOf(column, figure->memoryOf(row).seamless);
}

QRectF PassLayout::rectOf(RowIndex row, int column) const {
    const RowPlace& place = rows.places[row];
    return {centreOf(row, column) - columns.cellWidth / 2, top + place.top, columns.cellWidth,
            place.hidden ? 0 : rows.cellHeight};
}

QPointF PassLayout::junctionOf(const Cell& cell) const {
    return {centreOf(cell.row, cell.column), top + rows.places[cell.row].junction};
}

QRectF PassLayout::frameRect(int frame) const {
    const double span = columns.perFrame * columns.pitch + columns.frameGap;
    const double margin = 0.2 * columns.frameGap;
    return {columns.left + frame * span + margin, top + rows.frameTop, span - 2 * margin,
            rows.frameBottom - rows.frameTop};
}

} // namespace lanescope::diagram
