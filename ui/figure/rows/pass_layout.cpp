#include "ui/figure/rows/pass_layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace lanescope::diagram {
namespace {

constexpr double widestFrameGap = 26;
/// The most of a frame's width that the gap beside it may take.
constexpr double frameGapShare = 0.4;
/// The width of a digit in the smallest font that a cell uses.
constexpr double narrowestDigit = 7.1;
constexpr double indexLineHeight = 17;
constexpr double rowLabelHeight = 31;
constexpr double nameLineHeight = 19;
constexpr double foldHeight = 30;
constexpr double barrierClearance = 6;
constexpr double barrierSpacing = 5;

int framesOf(const Figure& figure) {
    return std::max(1, static_cast<int>(figure.flow.groups.size()));
}

/// Marks the rows to hide, and gives for the first row of each hidden run the number of iterations in it.
std::map<RowIndex, std::size_t> foldLoops(const Figure& figure, std::span<const RowIndex> focus,
                                          Table<RowIndex, RowPlace>& places) {
    std::map<RowIndex, std::size_t> runs;
    for (const LongLoop& loop : figure.longLoops) {
        const std::size_t count = loop.starts.size() - 1;
        std::size_t run = 2;
        for (std::size_t iteration = 2; iteration + 1 < count; ++iteration) {
            // The iteration before one in focus feeds it.
            const auto isNear = [&](RowIndex row) {
                return row >= loop.starts[iteration] && row < loop.starts[iteration + 2];
            };
            if (std::ranges::any_of(focus, isNear)) {
                run = iteration + 1;
                continue;
            }
            ++runs[loop.starts[run]];
            for (RowIndex row = loop.starts[iteration]; row < loop.starts[iteration + 1]; ++row) {
                places[row].hidden = true;
            }
        }
    }
    return runs;
}

/// Whether more than one edge for each frame leaves through the frames' lower sides.
bool hasBusyExit(const Figure& figure) {
    for (RowIndex row = figure.endFramedRow; row < figure.rows.endKey(); ++row) {
        std::set<CellIndex> targets;
        for (const Edge& edge : figure.rows[row].edges) {
            if (!figure.cells[edge.to].parked && targets.insert(edge.to).second &&
                std::ssize(targets) > framesOf(figure)) {
                return true;
            }
        }
    }
    return false;
}

/// Edges that go a long way sideways need height to be told apart, and plain copies need little.
double gapAbove(const Row& row, double usual) {
    if (row.edges.empty()) {
        return std::max(20.0, 0.45 * usual);
    }
    if (row.reach == 0 && !row.hasJunctions) {
        return std::min(usual, std::clamp(0.7 * usual, 22.0, 40.0));
    }
    const double forReach = usual * (row.reach >= 6 ? 1.35 : row.reach >= 2 ? 1.1 : 1);
    const double forBundle = row.bundle >= 3 ? std::min(2 * usual, 28.0 + 8 * std::min(row.bundle, 5)) : 0;
    return std::max(forReach, forBundle) + (row.collective ? 12 : 0);
}

/// From the last row in the frames to their lower edge, where the row below is computed. Operators need their height.
double roomToWork(const Row& below, double gap) {
    return std::max(gap + 6, below.hasJunctions ? 36.0 : 0.0);
}

/// The frames' names stand on their lower edge, and the next row may have indices above it.
double gapBelowFrames(const Figure& figure, double usual) {
    const bool hasIndicesAbove =
        figure.endFramedRow.value + 1 < figure.rows.size() && figure.bandOf(figure.endFramedRow).isByItem();
    return hasIndicesAbove ? 24 : std::clamp(0.45 * usual, 17.0, 24.0);
}

} // namespace

Columns::Columns(const Figure& figure, double columnPitch, double leftEdge)
    : perFrame(figure.frameColumns), frames(framesOf(figure)), count(figure.columns), pitch(columnPitch),
      left(leftEdge), frameGap(std::min(widestFrameGap, frameGapShare * perFrame * pitch)),
      legible(pitch >= legiblePitch(figure) - 0.01) {
    const double space = pitch < 4 ? 0 : std::clamp(0.25 * pitch - 4, pitch < 12 ? 1.0 : 2.0, 10.0);
    const double needed = legible ? narrowestDigit * figure.longestText + 5 : 0;
    cellWidth = std::min(std::max(pitch - space, needed), std::max(50.0, 11.0 * figure.longestText + 14));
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
    const double first = seamless ? 0 : frame * perFrame;
    const double last = seamless || frame == frames ? count - 1 : first + perFrame - 1;
    return std::min(static_cast<int>(std::min(std::max(column, first), last)), count - 1);
}

double legiblePitch(int characters) {
    return std::max(21.0, narrowestDigit * characters + 7);
}

double legiblePitch(const Figure& figure) {
    return legiblePitch(figure.longestText);
}

double fittingPitch(const Figure& figure, double width, std::optional<int> frames) {
    const int columns = frames ? *frames * figure.frameColumns : figure.columns;
    const double gaps =
        frames.value_or(framesOf(figure)) + (columns > framesOf(figure) * figure.frameColumns ? 0.5 : 0);
    return std::max((width - gaps * widestFrameGap) / columns,
                    width / (columns + gaps * frameGapShare * figure.frameColumns));
}

bool repeatsIndices(const Figure& figure, RowIndex row) {
    if (row.value == 0 || !figure.rows[row].source || !figure.rows[RowIndex(row.value - 1)].source) {
        return false;
    }
    const auto shape = [&](RowIndex shown) {
        const Band& band = figure.bandOf(shown);
        return std::tuple(band.kind, band.stride, band.indent, figure.memoryOf(shown).length);
    };
    return shape(row) == shape(RowIndex(row.value - 1));
}

Rows::Rows(const Figure& figure, double pitch, std::span<const RowIndex> focus)
    : cellHeight(std::min(36.0, 25 + (pitch < lowestRowPitch ? 0.35 : 0.3) * (pitch - lowestRowPitch))),
      clearance(std::clamp((pitch - cellHeight) / 5, 3.0, barrierClearance)), places(figure.rows.size()) {
    const std::map<RowIndex, std::size_t> runs = foldLoops(figure, focus, places);
    const double usualGap = pitch - cellHeight;
    double y = figure.flow.pass.value > 0 ? boundaryHeight : 0;
    if (hasBusyExit(figure)) {
        nameLine = y + nameLineHeight / 2;
        y += nameLineHeight;
    }
    for (RowIndex index; index <= figure.rows.endKey(); ++index) {
        const bool isEnd = index == figure.rows.endKey();
        const double gap = isEnd ? 0 : gapAbove(figure.rows[index], usualGap);
        if (index == figure.firstFramedRow) {
            frameTop = y + (index.value == 0 ? 4 : 7);
            y += index.value == 0 || isEnd || figure.rows[index].source ? 6 : 4;
        }
        // What work-items compute for a global row, they compute inside their frame.
        const bool worksInFrame = !isEnd && (figure.rows[index].hasJunctions || figure.rows[index].reach > 0);
        if (index == figure.endFramedRow) {
            frameBottom = y + (worksInFrame                     ? roomToWork(figure.rows[index], gap)
                               : index == figure.firstFramedRow ? 30
                                                                : 19);
        }
        if (isEnd) {
            break;
        }

        RowPlace& place = places[index];
        if (place.hidden) {
            if (index.value == 0 || !places[RowIndex(index.value - 1)].hidden) {
                folds.push_back({y + 0.6 * foldHeight + barrierClearance, runs.at(index)});
                y += foldHeight;
            }
            place.top = place.junction = folds.back().y;
            continue;
        }
        if (figure.rows[index].source) {
            const double clear = index.value == 0 ? 0 : index > figure.firstFramedRow ? 10 : 2;
            place.top = y + (repeatsIndices(figure, index) ? std::max(8.0, rowLabelHeight - cellHeight)
                                                           : indexLineHeight + clear);
        } else {
            place.top = index == figure.endFramedRow ? frameBottom + gapBelowFrames(figure, usualGap) : y + gap;
        }
        place.junction = index == figure.endFramedRow && worksInFrame
                             ? frameBottom - 20
                             : place.top - std::min(0.55 * gap, std::clamp(0.4 * gap, 16.0, 22.0));
        y = place.top + cellHeight;
    }
    height = figure.endFramedRow == figure.rows.endKey() ? frameBottom + 12 : y + indexLineHeight;
}

std::optional<double> Rows::heightOf(const Figure& figure, const Barrier& barrier) const {
    const double offset = barrierSpacing * std::min(barrier.rank, 2);
    if (barrier.late && barrier.rowsAbove < places.size()) {
        const RowPlace& below = places[RowIndex(barrier.rowsAbove)];
        if (below.hidden) {
            return std::nullopt;
        }
        return RowIndex(barrier.rowsAbove) == figure.endFramedRow ? frameBottom - 11 : below.top - barrierClearance;
    }
    if (barrier.rowsAbove <= figure.firstFramedRow.value) {
        return frameTop + barrierClearance + offset;
    }
    const RowPlace& above = places[RowIndex(barrier.rowsAbove - 1)];
    return above.hidden ? std::nullopt : std::optional(above.top + cellHeight + clearance + offset);
}

std::pair<double, double> Rows::framedSpan(const Figure& figure) const {
    // The picture fades out where it goes on.
    constexpr double fadeRoom = 10;
    if (figure.firstFramedRow >= figure.endFramedRow) {
        return {0, height};
    }
    return {places[figure.firstFramedRow].top - fadeRoom,
            places[RowIndex(figure.endFramedRow.value - 1)].top + cellHeight + fadeRoom};
}

bool PassLayout::showsValues(RowIndex row) const {
    return columns.legible || (rows.cellHeight >= 20 && columns.pitch >= legiblePitch(figure->rows[row].longestText));
}

double PassLayout::centreOf(RowIndex row, int column) const {
    return columns.centreOf(column, figure->bandOf(row).seamless);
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
