#include "core/base/ascii.h"
#include "core/base/parallel.h"
#include "core/data/input_rules.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"
#include "core/data/text/collector.h"
#include "core/data/text/readers.h"

#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>

namespace lanescope {
namespace {

constexpr std::size_t stretchBytes = std::size_t{1} << 20;

/// One or two numbers add up to the next too often for that to mean anything.
bool lastIsSumOfOthers(const Array& values) {
    double sum = 0;
    std::size_t terms = 0;
    for (std::size_t index = 0; index + 1 < values.size(); ++index) {
        const double value = values[index].toDouble();
        sum += value;
        terms += value != 0 ? 1 : 0;
    }
    const double rounding = isFloating(values.type()) ? 1e-4 * std::abs(sum) : 0;
    return terms >= 3 && std::isnormal(sum) && std::abs(values[values.size() - 1].toDouble() - sum) <= rounding;
}

bool saysSummary(std::string_view cell) {
    constexpr std::array labels{"total", "sum", "mean", "average"};
    cell.remove_suffix(cell.ends_with(':') ? 1 : 0);
    return std::ranges::any_of(labels, [&](auto label) { return equalIgnoringCase(cell, label); });
}

/// `lastRow` is the offset of the row that gave the last value.
void refuseSummary(const NumberText& source, const TextLayout& layout, std::size_t lastRow, const Array& values) {
    RowReader row(source, layout.separator, {lastRow});
    row.next();
    const auto label = std::ranges::find_if_not(row.cells(), isNumberCell);
    if (layout.width > 1 && label != row.cells().end() &&
        (std::ranges::any_of(row.cells(), saysSummary) || lastIsSumOfOthers(values))) {
        LineReader lines(source.text);
        while (lines.next() && lines.place().offset < lastRow) {
        }
        source.fail(lines.place().line, label - row.cells().begin() + 1,
                    "the last row looks like a summary of the others. Remove it or, if it is data, give the column "
                    "alone");
    }
}

/// "#1001,3" under "order,amount" could be a row, or one that is commented out.
void refuseRowsLikeComments(const NumberText& source, const TextLayout& layout) {
    if (!layout.namesFrom || source.text.find('#') == std::string_view::npos) {
        return;
    }
    LineReader lines(source.text);
    std::vector<std::string> cells;
    while (const auto line = lines.next()) {
        if (lines.place().line < *layout.namesFrom || !line->starts_with('#') || line->starts_with("# ") ||
            !isCommentLine(*line)) {
            continue;
        }
        boost::split(cells, *line, [&](char character) { return character == layout.separator; });
        if (cells.size() >= layout.width &&
            std::ranges::any_of(cells, [](const std::string& cell) { return isNumberCell(trimCell(cell)); })) {
            source.fail(lines.place().line, 1,
                        quoteText(cells.front()) + " could start a row or a comment. Put a row's first cell in "
                                                   "quotes, or a space after a comment's #");
        }
    }
}

struct ColumnPart {
    Array values;
    /// From the start of the whole text.
    std::size_t lastRow = 0;
};

/// Reads from `start` up to the offset `end`.
ColumnPart readRows(const NumberText& source, const TextLayout& layout, TextPlace start, std::size_t end,
                    NumberCollector numbers) {
    RowReader rows({source.name, source.text.substr(0, end)}, layout.separator, start);
    while (rows.next()) {
        const auto& cells = rows.cells();
        start = rows.place();
        auto width = cells.size();
        while (width > layout.width && cells[width - 1].empty()) {
            --width;
        }
        // Between blanks, a missing cell would shift the others unseen.
        if (width > layout.width || (layout.separator == ' ' && width < layout.width)) {
            source.fail(start.line, std::min(width, layout.width) + 1,
                        fmt::format("the row has {} cells, and the table has {}", width, layout.width));
        }
        numbers.add(*layout.column < width ? cells[*layout.column] : "", start.line, *layout.column + 1);
    }
    return {numbers.finish(), start.offset};
}

/// Nothing after any fault, since a stretch of the text knows no line numbers and may end inside a cell in quotes.
std::optional<ColumnPart> readInParallel(const NumberText& source, const TextLayout& layout,
                                         const NumberCollector& fresh, const InputRules& rules) {
    std::vector<std::size_t> cuts{layout.start.offset};
    while (cuts.back() < source.text.size()) {
        cuts.push_back(source.text.find('\n', cuts.back() + stretchBytes));
    }
    std::vector<ColumnPart> parts(cuts.size() - 1);
    std::atomic<bool> failed = false;
    std::atomic<std::size_t> length = 0;
    forEachInParallel(parts.size(), [&](std::size_t index) {
        try {
            if (!failed && length <= lengthLimit(rules)) {
                parts[index] = readRows(source, layout, {cuts[index]}, cuts[index + 1], fresh);
                length += parts[index].values.size();
            }
        } catch (const InputError&) {
            failed = true;
        }
    });
    if (failed || length > lengthLimit(rules)) {
        return std::nullopt;
    }
    std::erase_if(parts, [](const ColumnPart& part) { return part.values.empty(); });
    const auto join = [&](std::span<std::byte> bytes) {
        auto end = bytes.begin();
        for (const ColumnPart& part : parts) {
            end = std::copy(part.values.bytes().begin(), part.values.bytes().end(), end);
        }
    };
    return ColumnPart{Array::build(rules.type, length, join), parts.back().lastRow};
}

} // namespace

Array readTable(const NumberText& source, const TextLayout& layout, const InputRules& rules) {
    refuseRowsLikeComments(source, layout);
    const NumberCollector numbers(source, layout, rules);
    auto column = source.text.size() > stretchBytes ? readInParallel(source, layout, numbers, rules) : std::nullopt;
    if (!column) {
        column = readRows(source, layout, layout.start, source.text.size(), numbers);
    }
    refuseSummary(source, layout, column->lastRow, column->values);
    return column->values;
}

} // namespace lanescope
