#include "ui/figure/rows/figure.h"

#include "ui/figure/flow/value_text.h"
#include "ui/figure/rows/draft.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace lanescope::diagram {
namespace {

/// A tree over the largest group that devices have still shows all its levels.
constexpr std::size_t mostIterationsShown = 12;

void sortHistories(Figure& figure) {
    for (CellIndex cell; cell < figure.cells.endKey(); ++cell) {
        if (!figure.cells[cell].parked) {
            figure.bands[figure.valueOf(cell).memory].history.push_back(cell);
        }
    }
    for (Band& band : figure.bands) {
        std::ranges::stable_sort(band.history, {}, [&](CellIndex cell) {
            return std::pair(figure.cells[cell].column, figure.cells[cell].row);
        });
    }
}

int widestBundleOf(const Figure& figure, const Row& row) {
    std::map<int, int> changes;
    for (const Edge& edge : row.edges) {
        const auto [left, right] = std::minmax(figure.cells[edge.from.cell].column, figure.cells[edge.to].column);
        if (!edge.address && left != right) {
            ++changes[left];
            --changes[right];
        }
    }
    int open = 0;
    int most = 0;
    int overlapping = 0;
    for (const auto& [column, change] : changes) {
        open += change;
        // Two at a time are as hard to tell apart as three, if each overlaps the next all along the row.
        overlapping = open >= 2 ? overlapping + 1 : 0;
        most = std::max({most, open, overlapping >= 4 ? 3 : 0});
    }
    return most;
}

void describeRows(Figure& figure, const Trace& trace) {
    std::map<StatementId, std::set<StepIndex>> steps;
    for (const Row& row : figure.rows) {
        if (!row.source) {
            steps[trace.steps[row.step].statement].insert(row.step);
        }
    }
    for (Row& row : figure.rows) {
        row.repeats = steps[trace.steps[row.step].statement].size() > 1;
        row.bundle = widestBundleOf(figure, row);
        for (const Edge& edge : row.edges) {
            const Cell& from = figure.cells[edge.from.cell];
            const Cell& to = figure.cells[edge.to];
            row.reach = std::max(row.reach, std::abs(to.column - from.column));
            row.hasJunctions |= figure.valueOf(edge.to).operation || to.parked || row.collective;
        }
    }
}

/// Global rows before the first write and after the last barrier or local row lie outside the frames.
void encloseRows(Figure& figure) {
    std::size_t first = 0;
    while (first < figure.rows.size() && figure.rows[RowIndex(first)].source &&
           figure.memoryOf(RowIndex(first)).buffer) {
        ++first;
    }
    const std::size_t lastBarrier = figure.barriers.empty() ? 0 : figure.barriers.back().rowsAbove;
    std::size_t end = figure.rows.size();
    while (end > std::max(first, lastBarrier) && figure.memoryOf(RowIndex(end - 1)).buffer) {
        --end;
    }
    // The frames reach down to the first of the last rows that anything flows into.
    const auto fed = std::find_if(figure.rows.begin() + static_cast<std::ptrdiff_t>(end), figure.rows.end(),
                                  [](const Row& row) { return !row.edges.empty(); });
    if (fed != figure.rows.end()) {
        end = fed - figure.rows.begin();
    }
    while (end < figure.rows.size() && figure.rows[RowIndex(end)].source) {
        ++end;
    }
    figure.firstFramedRow = RowIndex(first);
    figure.endFramedRow = RowIndex(end);
}

void findLongLoops(Figure& figure, const Trace& trace, RowIndex first, RowIndex end, std::size_t depth) {
    const auto loopsAround = [&](RowIndex row) -> const auto& {
        return trace.steps[figure.rows[row].step].iterations;
    };
    const auto repeats = [&](RowIndex row) {
        const bool readOnce = figure.rows[row].source && !figure.bandOf(row).isByItem();
        return loopsAround(row).size() > depth && !readOnce;
    };
    for (RowIndex row = first; row < end;) {
        if (!repeats(row)) {
            ++row;
            continue;
        }
        const LoopId id = loopsAround(row)[depth].first;
        LongLoop loop{{row}};
        for (; row < end && repeats(row) && loopsAround(row)[depth].first == id; ++row) {
            if (loopsAround(row)[depth] != loopsAround(loop.starts.back())[depth]) {
                loop.starts.push_back(row);
            }
        }
        loop.starts.push_back(row);
        for (std::size_t iteration = 0; iteration + 1 < loop.starts.size(); ++iteration) {
            findLongLoops(figure, trace, loop.starts[iteration], loop.starts[iteration + 1], depth + 1);
        }
        if (loop.starts.size() - 1 > mostIterationsShown) {
            figure.longLoops.push_back(std::move(loop));
        }
    }
}

bool isStale(const Draft& draft, Spot spot, EventIndex load) {
    const Figure& figure = draft.figure;
    const Cell& cell = figure.cells[spot.cell];
    const Event& event = draft.trace.events[load];
    const Site& site = draft.program.sites[event.site];
    if (!cell.replaced || *cell.replaced > spot.row || site.kind != SiteKind::Load) {
        return false;
    }
    const Value& found = figure.valueOf(spot.cell);
    const std::span<const std::byte> read = draft.trace.valueOf(event, site);
    const auto wasRead = [&](const Value& value) { return std::ranges::equal(read, figure.flow.bytesOf(value)); };
    const std::optional<CellIndex> shown = figure.cellAt(spot.row, cell.column, event.step);
    return shown && shown != spot.cell && read.size() == figure.flow.bytesOf(found).size() &&
           !wasRead(figure.valueOf(*shown)) && (found.content == Value::Content::Unset || wasRead(found));
}

void markStaleReads(Draft& draft) {
    for (Row& row : draft.figure.rows) {
        for (Edge& edge : row.edges) {
            const std::optional<EventIndex> load = draft.flow.dependencies[edge.dependency].load;
            edge.stale = load && isStale(draft, edge.from, *load);
        }
    }
    for (RowAction& action : draft.figure.actions) {
        for (SpotReading& reading : action.readings) {
            reading.stale = isStale(draft, reading.spot, reading.event);
        }
    }
}

void measureValues(Figure& figure) {
    for (const Cell& cell : figure.cells) {
        const Value& held = figure.flow.values[cell.value];
        const double value = magnitudeOf(figure.flow, held);
        if (cell.parked || held.content != Value::Content::Known || !std::isfinite(value)) {
            continue;
        }
        Row& row = figure.rows[cell.row];
        row.low = std::min(row.low, value);
        row.high = std::max(row.high, value);
    }
}

/// From a sample of each row: in a large figure, a rare longer text is cut short.
void measureTexts(Figure& figure) {
    constexpr std::size_t wholeRow = 64;
    const std::size_t skip = figure.cells.size() / 2048 | 1U;
    const std::size_t first = figure.rows.size() > wholeRow ? 1 : wholeRow;
    Table<RowIndex, std::size_t> seen(figure.rows.size());
    for (const Cell& cell : figure.cells) {
        const Value& value = figure.flow.values[cell.value];
        if (cell.parked || !(value.isWritten() || figure.rows[cell.row].source || figure.actions.empty())) {
            continue;
        }
        if (const std::size_t rank = seen[cell.row]++; rank >= first && rank % skip != 0) {
            continue;
        }
        int& longest = figure.rows[cell.row].longestText;
        longest = std::max(longest, longestLineOf(shortText(figure.flow, value)));
        figure.longestText = std::max(figure.longestText, longest);
    }
}

} // namespace

std::optional<CellIndex> Figure::cellAt(RowIndex row, int column, StepIndex before) const {
    const Band& band = bandOf(row);
    auto next = std::ranges::upper_bound(band.history, std::pair(column, row), {}, [&](CellIndex cell) {
        return std::pair(cells[cell].column, cells[cell].row);
    });
    while (next != band.history.begin() && cells[*std::prev(next)].column == column) {
        --next;
        const Value& value = valueOf(*next);
        if (cells[*next].row != row && (band.isByItem() || value.strays())) {
            break;
        }
        if (!value.event || value.step < before) {
            return *next;
        }
    }
    return std::nullopt;
}

Spot Figure::spotAbove(CellIndex cell, RowIndex reader) const {
    const Cell& found = cells[cell];
    const Band& band = bands[valueOf(cell).memory];
    if (found.parked || band.isByItem() || valueOf(cell).strays()) {
        return {cell, found.row};
    }
    const auto below = std::ranges::lower_bound(band.rows, std::min(reader, found.replaced.value_or(reader)));
    return {cell, below == band.rows.begin() ? found.row : std::max(found.row, *std::prev(below))};
}

std::optional<Spot> Figure::spotOf(EventIndex event, StepIndex step) const {
    if (const std::optional<ValueIndex> value = flow.written[event]) {
        const CellIndex cell = cellOf[*value].value();
        return Spot{cell, cells[cell].row};
    }
    const auto reading = std::ranges::find(actions[step].readings, event, &Reading::event);
    return reading == actions[step].readings.end() ? std::nullopt : std::optional(reading->spot);
}

Figure buildFigure(const Recording& recording, PassIndex pass) {
    Figure figure{buildFlow(recording, pass)};
    figure.bands.resize(figure.flow.memories.size());
    Draft draft(recording, figure);
    if (figure.flow.groups.empty()) {
        placeBuffers(draft);
    } else {
        surveyUsage(draft);
        arrangeColumns(draft);
        chooseParkedSteps(draft);
        placeCells(draft);
        linkCells(draft);
        describeRows(figure, draft.trace);
        encloseRows(figure);
        findLongLoops(figure, draft.trace, RowIndex(0), figure.rows.endKey(), 0);
    }
    sortHistories(figure);
    markStaleReads(draft);
    measureValues(figure);
    measureTexts(figure);
    return figure;
}

std::vector<Spot> litSpotsOf(const Figure& figure, const Lighting& lighting) {
    std::vector<Spot> spots;
    for (CellIndex cell; cell < figure.cells.endKey(); ++cell) {
        if (lighting.values[figure.cells[cell].value] != Relation::None) {
            spots.push_back({cell, figure.cells[cell].row});
        }
    }
    for (const Row& row : figure.rows) {
        for (const Edge& edge : row.edges) {
            if (lighting.dependencies[edge.dependency] != Relation::None) {
                spots.push_back(edge.from);
            }
        }
    }
    std::erase_if(spots, [&](Spot spot) { return figure.cells[spot.cell].parked; });
    std::ranges::sort(spots);
    spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
    return spots;
}

} // namespace lanescope::diagram
