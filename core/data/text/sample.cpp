#include "core/data/text/sample.h"

#include "core/base/ascii.h"
#include "core/data/text/cells.h"

#include <algorithm>
#include <span>

namespace lanescope {
namespace {

using SampleRow = TextSample::Row;

constexpr std::size_t sampledRows = 1000;
constexpr std::size_t sampledBytes = std::size_t{1} << 18;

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

bool occursUnquoted(std::string_view line, char separator) {
    bool quoted = false;
    return std::ranges::any_of(line, [&](char character) {
        quoted = quoted != (character == '"');
        return character == separator && !quoted;
    });
}

/// The first that is common in the lines of data. Commas and spaces come last because they also occur inside numbers.
char findSeparator(std::string_view text) {
    std::vector<std::string_view> lines;
    LineReader reader(text);
    for (auto line = reader.nextWithContent(); line && lines.size() < sampledRows; line = reader.nextWithContent()) {
        // Other lines begin or end inside a cell in quotes.
        if (std::ranges::count(*line, '"') % 2 == 0) {
            lines.push_back(trimCell(*line));
        }
    }
    const auto startsWithValue = [](std::string_view line) {
        return looksLikeValue(line) || looksLikeValue(line.substr(0, line.find_first_of(",;|\t ")));
    };
    lines.erase(lines.begin(), std::find_if(lines.begin(), lines.begin() + std::ssize(lines) / 2, startsWithValue));

    constexpr std::string_view separators = "\t;|, ";
    std::array<std::ptrdiff_t, separators.size()> counts{};
    std::ranges::transform(separators, counts.begin(), [&](char separator) {
        return std::ranges::count_if(lines, [&](auto line) { return occursUnquoted(line, separator); });
    });
    const auto most = std::ranges::max(counts);
    const auto* const first = std::ranges::find_if(counts, [&](auto count) { return 2 * count > most; });
    return first == counts.end() ? noSeparator : separators[first - counts.begin()];
}

/// Generous, since a column wrongly taken for words would leave another to be read in its place.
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
        if (values[column] > 0 && 4 * values[column] >= words[column]) {
            columns.push_back(column);
        }
    }
    return columns;
}

/// Tells which row heads the data.
class HeadingFinder {
public:
    explicit HeadingFinder(const TextSample& sample) : m_sample(sample), m_rows(sample.rows) {}

    /// The header or, failing one, the last line of the title.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view columnName) const {
        const auto holdsName = [&](const SampleRow& row) {
            const auto isName = [&](std::string_view cell) { return equalIgnoringCase(cell, columnName); };
            return !columnName.empty() && !holdsValue(row) && std::ranges::any_of(row.cells, isName);
        };
        const std::size_t firstData =
            std::ranges::find_if(m_rows, [&](auto& row) { return isData(row); }) - m_rows.begin();
        const std::size_t named = std::ranges::find_if(m_rows, holdsName) - m_rows.begin();
        if (named >= firstData && named < m_rows.size()) {
            return named;
        }
        std::optional<std::size_t> heading;
        for (std::size_t index = 0; index < firstData; ++index) {
            if (!holdsValue(m_rows[index]) && replaces(index, heading)) {
                heading = index;
            }
        }
        if (firstData + 1 < m_rows.size() && holdsYears(m_rows[firstData]) && !holdsYears(m_rows[firstData + 1]) &&
            replaces(firstData, heading)) {
            return firstData;
        }
        // "id,1,2", or ",0,1" as pandas writes it.
        const bool headsNumbers = firstData > 0 && m_rows.size() > 1 && m_sample.separator != ' ' &&
                                  m_sample.numericColumns.front() == 0 &&
                                  m_rows[0].cells.size() == m_rows[1].cells.size();
        return !heading && headsNumbers ? 0 : heading;
    }

    static bool holdsValue(const SampleRow& row) { return std::ranges::any_of(row.cells, looksLikeValue); }

private:
    [[nodiscard]] bool allNumericCells(const SampleRow& row, bool (*test)(std::string_view)) const {
        return std::ranges::all_of(m_sample.numericColumns, [&](std::size_t column) { return test(row.cell(column)); });
    }

    [[nodiscard]] bool isData(const SampleRow& row) const {
        return looksLikeValue(row.cell(0)) || allNumericCells(row, looksLikeValue);
    }

    [[nodiscard]] bool holdsYears(const SampleRow& row) const {
        return !looksLikeValue(row.cell(0)) && allNumericCells(row, isYear);
    }

    [[nodiscard]] bool replaces(std::size_t index, std::optional<std::size_t> heading) const {
        return !heading || isTitle(*heading) || m_rows[index].filledCells() > m_rows[*heading].filledCells();
    }

    /// A phrase alone in its row, or a row that an empty line sets off.
    [[nodiscard]] bool isTitle(std::size_t index) const {
        const SampleRow& row = m_rows[index];
        return (row.filledCells() == 1 && row.cell(0).find_first_of(" :") != std::string_view::npos) ||
               m_rows[index + 1].place.line > row.place.line + 1;
    }

    const TextSample& m_sample;
    const std::vector<SampleRow>& m_rows;
};

/// "(kg)" or "-----" under a header.
bool onlyDecoratesHeader(const SampleRow& row) {
    return !HeadingFinder::holdsValue(row) && row.filledCells() > 0 &&
           std::ranges::all_of(row.cells, [](const std::string& cell) {
               return cell.find_first_not_of("-=:+") == std::string::npos || cell.find_first_of("([") == 0;
           });
}

void takeHeading(TextSample& sample, std::size_t heading, const NumberText& source) {
    auto& rows = sample.rows;
    const SampleRow header = rows[heading];
    const auto below = rows.begin() + static_cast<std::ptrdiff_t>(heading) + 1;
    rows.erase(rows.begin(), std::find_if_not(below, rows.end(), onlyDecoratesHeader));
    if (rows.empty()) {
        source.fail(header.place.line, 1, "there are only words here, and no numbers below them");
    }
    sample.headingLine = header.place.line;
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

std::size_t TextSample::Row::filledCells() const {
    return cells.size() - std::ranges::count(cells, "");
}

bool isYear(std::string_view cell) {
    return cell.size() == 4 && cell >= "1900" && cell <= "2099" && std::ranges::all_of(cell, isDigit);
}

TextSample sampleText(const NumberText& source, std::string_view columnName, std::optional<char> separator) {
    const NumberText start{source.name, withoutEndlessLine(source.text)};
    TextSample sample{.separator = separator ? *separator : findSeparator(start.text.substr(0, 2 * sampledBytes))};
    RowReader reader(start, sample.separator);
    while (sample.rows.size() < sampledRows && reader.place().offset <= sampledBytes && reader.next()) {
        sample.rows.push_back({reader.place(), {reader.cells().begin(), reader.cells().end()}});
    }
    // Headings come first, so the second half shows best what the data is like.
    sample.numericColumns = findNumericColumns(std::span(sample.rows).subspan(sample.rows.size() / 2));
    if (sample.numericColumns.empty()) {
        sample.numericColumns = findNumericColumns(sample.rows);
    }
    if (sample.numericColumns.empty()) {
        // Reading the first column then names the cell that is no number.
        sample.numericColumns = {0};
    }
    if (const auto heading = HeadingFinder(sample).find(columnName)) {
        takeHeading(sample, *heading, source);
    }
    return sample;
}

} // namespace lanescope
