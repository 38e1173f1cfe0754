#include "core/data/text/column_reader.h"

#include "core/base/ascii.h"
#include "core/base/parallel.h"
#include "core/data/input_rules.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"
#include "core/data/text/collector.h"

#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>

namespace lanescope {
namespace {

constexpr std::size_t stretchBytes = std::size_t{1} << 20;

bool namesTotal(std::string_view cell) {
    constexpr std::array words{"total",         "totals", "grand total",    "sum",        "mean",   "average",
                               "summe",         "gesamt", "gesamtergebnis", "mittelwert", "somme",  "moyenne",
                               "total général", "suma",   "total general",  "totale",     "totaal", "Итого",
                               "合计",          "合計"};
    cell.remove_suffix(cell.ends_with(':') ? 1 : 0);
    return std::ranges::any_of(words, [&](auto word) { return equalIgnoringCase(cell, word); });
}

/// The column in which a row calls itself a total.
std::optional<std::size_t> summaryLabelIn(const NumberText& source, char separator, TextPlace place) {
    RowReader row(source, separator, place);
    row.next();
    const auto label = std::ranges::find_if(row.cells(), namesTotal);
    return label == row.cells().end() ? std::nullopt : std::optional<std::size_t>(label - row.cells().begin());
}

/// "#1001,3" under "order,amount" could be a row, or one that is commented out.
void refuseRowsLikeComments(const NumberText& source, const TextLayout& layout) {
    if (!layout.table.namesFrom || source.text.find('#') == std::string_view::npos) {
        return;
    }
    LineReader lines(source.text);
    std::vector<std::string> cells;
    while (const auto line = lines.next()) {
        if (lines.place().line < *layout.table.namesFrom || !line->starts_with('#') || line->starts_with("# ") ||
            !isCommentLine(*line)) {
            continue;
        }
        boost::split(cells, *line, [&](char character) { return character == layout.separator; });
        if (cells.size() >= layout.table.width &&
            std::ranges::any_of(cells, [](const std::string& cell) { return isNumberCell(trimCell(cell)); })) {
            source.fail(lines.place().line, 1,
                        quoteText(cells.front()) + " could start a row or a comment. Put a row's first cell in "
                                                   "quotes, or a space after a comment's #");
        }
    }
}

/// Reads from `start` to the end of the source, and gives the place of the last row.
TextPlace readRows(const NumberText& source, const TextLayout& layout, TextPlace start, NumberCollector& numbers) {
    const ColumnLayout& table = layout.table;
    RowReader rows(source, layout.separator, start);
    while (rows.next()) {
        const auto& cells = rows.cells();
        start = rows.place();
        auto width = cells.size();
        while (width > table.width && cells[width - 1].empty()) {
            --width;
        }
        // Between blanks, a missing cell would shift the others unseen.
        if (width > table.width || (layout.separator == ' ' && width < table.width)) {
            source.fail(start.line, std::min(width, table.width) + 1,
                        fmt::format("the row has {} cells, and the table has {}", width, table.width));
        }
        numbers.add(table.column < width ? cells[table.column] : "", start.line, table.column + 1);
    }
    return start;
}

/// Whole lines of the text.
struct Stretch {
    NumberText text;
    Array values;
    TextPlace lastRow;
};

std::vector<Stretch> stretchesOf(const NumberText& source, TextPlace start) {
    std::vector<Stretch> stretches;
    for (auto rest = source.text.substr(start.offset); !rest.empty();) {
        const auto lines = rest.substr(0, rest.find('\n', stretchBytes));
        stretches.push_back({{source.name, lines}});
        rest.remove_prefix(lines.size());
    }
    return stretches;
}

/// Nothing after any fault, since a stretch knows no line numbers and may end inside a cell in quotes.
std::optional<Array> readInParallel(std::vector<Stretch> stretches, const TextLayout& layout,
                                    const NumberCollector& fresh, const InputRules& rules) {
    std::atomic<bool> failed = false;
    std::atomic<std::size_t> length = 0;
    forEachInParallel(stretches.size(), [&](std::size_t index) {
        if (failed || length > lengthLimit(rules)) {
            return;
        }
        try {
            Stretch& stretch = stretches[index];
            NumberCollector numbers = fresh;
            stretch.lastRow = readRows(stretch.text, layout, {}, numbers);
            stretch.values = numbers.finish();
            length += stretch.values.size();
        } catch (const InputError&) {
            failed = true;
        }
    });
    if (failed || length > lengthLimit(rules)) {
        return std::nullopt;
    }
    std::erase_if(stretches, [](const Stretch& stretch) { return stretch.values.empty(); });
    if (summaryLabelIn(stretches.back().text, layout.separator, stretches.back().lastRow)) {
        return std::nullopt;
    }
    return Array::build(rules.type, length, [&](std::span<std::byte> bytes) {
        auto end = bytes.begin();
        for (const Stretch& stretch : stretches) {
            end = std::copy(stretch.values.bytes().begin(), stretch.values.bytes().end(), end);
        }
    });
}

} // namespace

Array readColumn(const NumberText& source, const TextLayout& layout, const InputRules& rules) {
    refuseRowsLikeComments(source, layout);
    NumberCollector numbers(source, layout, rules);
    if (auto stretches = stretchesOf(source, layout.table.start); stretches.size() > 1) {
        if (auto values = readInParallel(std::move(stretches), layout, numbers, rules)) {
            return *values;
        }
    }
    const TextPlace lastRow = readRows(source, layout, layout.table.start, numbers);
    if (const auto label = summaryLabelIn(source, layout.separator, lastRow)) {
        source.fail(lastRow.line, *label + 1,
                    "the last row looks like a summary of the others. Remove it or, if it is data, rename it");
    }
    return numbers.finish();
}

} // namespace lanescope
