#include "core/data/text/table_sample.h"

#include "core/base/ascii.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"

#include <algorithm>
#include <span>

namespace lanescope {
namespace {

using SampleRow = TableSample::Row;

constexpr std::size_t sampledRows = 1000;
constexpr std::size_t sampledBytes = std::size_t{1} << 18;

/// Headings come first, so the second half shows what the data is like.
template <class Item>
std::span<const Item> secondHalf(const std::vector<Item>& items) {
    return std::span(items).subspan(items.size() / 2);
}

/// Cuts the text inside a line too long to be a table's row, such as a million numbers with commas between them.
std::string_view withoutEndlessLine(std::string_view text) {
    LineReader lines(text);
    for (auto line = lines.next(); line && lines.place().offset <= sampledBytes; line = lines.next()) {
        if (line->size() > sampledBytes) {
            const auto lastSeparator = line->find_last_of(",;\t ", sampledBytes);
            return text.substr(0, lines.place().offset + std::min(lastSeparator, sampledBytes));
        }
    }
    return text;
}

std::vector<std::string_view> sampleLines(std::string_view text) {
    std::vector<std::string_view> sample;
    LineReader lines(text);
    while (const auto line = lines.nextWithContent()) {
        if (sample.size() == sampledRows || lines.place().offset > sampledBytes) {
            break;
        }
        sample.push_back(trimCell(*line));
    }
    return sample;
}

bool occursUnquoted(std::string_view line, char separator) {
    bool quoted = false;
    return std::ranges::any_of(line, [&](char character) {
        quoted = quoted != (character == '"');
        return character == separator && !quoted;
    });
}

bool hasWords(std::string_view line) {
    return !looksLikeValue(line) && !looksLikeValue(line.substr(0, line.find_first_of(",;|\t ")));
}

char findSeparator(std::vector<std::string_view> lines) {
    // Such a line begins or ends inside a cell in quotes.
    std::erase_if(lines, [](std::string_view line) { return std::ranges::count(line, '"') % 2 != 0; });
    // Below a title, a single line that holds two numbers decides; in a table with words, most lines must agree.
    const auto headings =
        std::min<std::size_t>(std::ranges::find_if_not(lines, hasWords) - lines.begin(), lines.size() / 2);
    lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(headings));
    // Commas and spaces come last because they also occur inside numbers.
    constexpr std::string_view separators = "\t;|, ";
    std::array<std::ptrdiff_t, separators.size()> counts{};
    std::ranges::transform(separators, counts.begin(), [&](char separator) {
        return std::ranges::count_if(lines, [&](auto line) { return occursUnquoted(line, separator); });
    });
    const auto most = std::ranges::max(counts);
    const auto* const first = std::ranges::find_if(counts, [&](auto count) { return 2 * count > most; });
    return first == counts.end() ? noSeparator : separators[first - counts.begin()];
}

std::vector<std::size_t> findNumericColumns(std::span<const SampleRow> rows) {
    std::vector<std::size_t> values;
    std::vector<std::size_t> words;
    for (const auto& row : rows) {
        values.resize(std::max(values.size(), row.cells.size()));
        words.resize(values.size());
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (!row.cells[column].empty() && !isMissingValue(row.cells[column])) {
                ++(looksLikeValue(row.cells[column]) ? values : words)[column];
            }
        }
    }
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < values.size(); ++column) {
        // Generous, since a column wrongly taken for words would leave another to be read in its place.
        if (values[column] > 0 && 4 * values[column] >= words[column]) {
            columns.push_back(column);
        }
    }
    return columns;
}

bool holdsValue(const SampleRow& row) {
    return std::ranges::any_of(row.cells, looksLikeValue);
}

/// "(kg)" or "-----" under a header.
bool onlyDecoratesHeader(const SampleRow& row) {
    return row.filledCells() > 0 && !holdsValue(row) && std::ranges::all_of(row.cells, [](const std::string& cell) {
               return cell.find_first_not_of("-=:+") == std::string::npos || cell.starts_with('(') ||
                      cell.starts_with('[');
           });
}

/// "city,2023,2024".
bool holdsYears(const SampleRow& row, const std::vector<std::size_t>& columns) {
    return columns.size() > 1 && !looksLikeValue(row.cell(0)) && std::ranges::all_of(columns, [&](std::size_t column) {
               const auto cell = row.cell(column);
               return cell.size() == 4 && (cell.starts_with("19") || cell.starts_with("20")) &&
                      std::ranges::all_of(cell, isDigit);
           });
}

/// The header or, failing one, the last line of the title. Whatever lies below it is data.
std::optional<std::size_t> findHeading(const TableSample& sample, std::string_view columnName) {
    const auto& rows = sample.rows;
    const auto isData = [&](const SampleRow& row) {
        const auto holdsValueIn = [&](std::size_t column) { return looksLikeValue(row.cell(column)); };
        return holdsValueIn(0) || std::ranges::all_of(sample.numericColumns, holdsValueIn);
    };
    const std::size_t firstData = std::ranges::find_if(rows, isData) - rows.begin();
    if (firstData + 1 < rows.size() && holdsYears(rows[firstData], sample.numericColumns) &&
        !holdsYears(rows[firstData + 1], sample.numericColumns)) {
        return firstData;
    }
    const auto isNamed = [&](std::string_view cell) { return !cell.empty() && equalIgnoringCase(cell, columnName); };
    // A name that is a number, such as a year, cannot be told from data below the first row.
    const auto searched = isNumberCell(columnName) ? std::min<std::size_t>(firstData, 1) : rows.size();
    std::optional<std::size_t> heading;
    for (std::size_t index = 0; index < searched && (index < firstData || !heading); ++index) {
        const bool standsAboveData = index < firstData || !holdsValue(rows[index]);
        if (standsAboveData && std::ranges::any_of(rows[index].cells, isNamed) &&
            (!heading || rows[index].filledCells() > rows[*heading].filledCells())) {
            heading = index;
        }
    }
    if (heading) {
        return heading;
    }
    const auto isTitle = [&](std::size_t index) {
        const auto& row = rows[index];
        const bool isPhrase = row.filledCells() == 1 && row.cell(0).find_first_of(" :") != std::string_view::npos;
        return isPhrase || rows[index + 1].place.line > row.place.line + 1;
    };
    for (std::size_t index = 0; index < firstData; ++index) {
        if (!holdsValue(rows[index]) &&
            (!heading || isTitle(*heading) || rows[index].filledCells() > rows[*heading].filledCells())) {
            heading = index;
        }
    }
    // "id,2023,2024", or ",0,1" as pandas writes it.
    const bool headsNumbers = firstData > 0 && rows.size() > 1 && sample.separator != ' ' &&
                              sample.numericColumns.front() == 0 && rows[0].cells.size() == rows[1].cells.size();
    return !heading && headsNumbers ? 0 : heading;
}

void takeHeading(TableSample& sample, std::size_t heading) {
    auto& rows = sample.rows;
    const auto header = rows[heading];
    const auto below = rows.begin() + static_cast<std::ptrdiff_t>(heading) + 1;
    rows.erase(rows.begin(), std::find_if_not(below, rows.end(), onlyDecoratesHeader));
    sample.hasHeading = true;
    sample.headingLine = header.place.line;
    if (rows.empty()) {
        return;
    }
    const bool namesColumns = sample.separator == ' ' ? header.cells.size() == rows.front().cells.size()
                                                      : header.filledCells() > 1 || header.cell(0).empty() ||
                                                            sample.numericColumns.back() == 0;
    if (namesColumns) {
        sample.header = header.cells;
        // Cells beyond the header are a fault of their rows, and no column to choose.
        while (sample.numericColumns.size() > 1 && sample.numericColumns.back() >= header.cells.size()) {
            sample.numericColumns.pop_back();
        }
    }
}

} // namespace

std::string_view TableSample::Row::cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
}

std::size_t TableSample::Row::filledCells() const {
    return cells.size() - std::ranges::count(cells, "");
}

TableSample sampleTable(const NumberText& source, std::string_view columnName, std::optional<char> separator) {
    const NumberText start{source.name, withoutEndlessLine(source.text)};
    const auto lines = sampleLines(start.text);
    TableSample sample;
    sample.separator = separator ? *separator : findSeparator(lines);
    RowReader reader(start, sample.separator);
    while (sample.rows.size() < sampledRows && reader.place().offset <= sampledBytes && reader.next()) {
        sample.rows.push_back({reader.place(), {reader.cells().begin(), reader.cells().end()}});
    }
    sample.hasContent = !sample.rows.empty();
    sample.numericColumns = findNumericColumns(secondHalf(sample.rows));
    if (sample.numericColumns.empty()) {
        sample.numericColumns = findNumericColumns(sample.rows);
    }
    if (sample.numericColumns.empty()) {
        // Reading the first column then names the cell that is no number.
        sample.numericColumns = {0};
    }
    if (const auto heading = findHeading(sample, columnName)) {
        takeHeading(sample, *heading);
    }
    const auto isBelowHeading = [&](std::string_view line) {
        return !sample.rows.empty() && line.data() >= start.text.data() + sample.rows.front().place.offset;
    };
    sample.linesAreNumbers = sample.separator != noSeparator && std::ranges::all_of(lines, [&](auto line) {
                                 return !isBelowHeading(line) || isNumberCell(line);
                             });
    return sample;
}

} // namespace lanescope
