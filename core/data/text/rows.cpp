#include "core/data/text/rows.h"

#include "core/base/error.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace lanescope {
namespace {

constexpr std::size_t mostCellsInRow = std::size_t{1} << 20;

} // namespace

bool isCommentLine(std::string_view line) {
    if (line.front() == '#') {
        // "#,name" heads a column of row numbers, and "#N/A" is a spreadsheet's missing value.
        const auto firstCell = line.substr(0, line.find_first_of(",;\t"));
        return line == "#" || (firstCell != "#" && !isMissingValue(firstCell));
    }
    return line.starts_with("//") || line.starts_with("```") || line.starts_with("sep=");
}

std::string NumberText::placeOf(std::size_t line, std::size_t column) const {
    return fmt::format("{}, line {}, column {}", name, line, column);
}

void NumberText::fail(std::size_t line, std::size_t column, std::string_view problem) const {
    throw InputError(fmt::format("{}: {}.", placeOf(line, column), problem));
}

std::optional<std::string_view> LineReader::next() {
    if (m_next.offset >= m_text.size()) {
        return std::nullopt;
    }
    m_place = m_next;
    auto end = m_place.offset;
    while (end < m_text.size() && m_text[end] != '\n' && m_text[end] != '\r') {
        ++end;
    }
    m_next = {end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1), m_place.line + 1};
    return m_text.substr(m_place.offset, end - m_place.offset);
}

std::optional<std::string_view> LineReader::nextWithContent() {
    while (const auto line = next()) {
        if (const auto content = trimBlanks(*line); !content.empty() && !isCommentLine(content)) {
            return line;
        }
    }
    return std::nullopt;
}

RowReader::RowReader(const NumberText& source, char separator, TextPlace start)
    : m_source(source), m_separator(separator), m_lines(source.text, start) {}

bool RowReader::next() {
    while (const auto line = m_lines.nextWithContent()) {
        m_place = m_lines.place();
        if (!splitPlain(*line)) {
            splitQuoted(*line);
        }
        // In a single column, this is how programs write an empty cell so that it is not taken for an empty line.
        const bool isEmptyCell = m_separator == noSeparator && trimCell(*line) == R"("")";
        if (isEmptyCell || !std::ranges::all_of(m_cells, &std::string_view::empty)) {
            return true;
        }
    }
    return false;
}

void RowReader::limitCells(std::size_t count) const {
    if (count > mostCellsInRow) {
        m_source.fail(m_place.line, count, fmt::format("a row of a table has at most {} cells", mostCellsInRow));
    }
}

bool RowReader::splitPlain(std::string_view line) {
    m_cells.clear();
    std::size_t start = 0;
    for (std::size_t end = 0; end <= line.size(); ++end) {
        if (end < line.size() && line[end] != m_separator && (m_separator != ' ' || line[end] != '\t')) {
            continue;
        }
        const auto cell = trimCell(line.substr(start, end - start));
        if (cell.starts_with('"')) {
            return false;
        }
        if (m_separator != ' ' || !cell.empty()) {
            m_cells.push_back(cell);
            limitCells(m_cells.size());
        }
        start = end + 1;
    }
    return true;
}

void RowReader::splitQuoted(std::string_view line) {
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> release(&parser, csv_free);
    csv_set_delim(&parser, m_separator);

    struct Row {
        std::vector<std::string> cells;
        bool ended = false;
    } row;
    const auto addCell = [](void* text, std::size_t size, void* target) {
        static_cast<Row*>(target)->cells.emplace_back(static_cast<const char*>(text), size);
    };
    const auto endRow = [](int, void* target) { static_cast<Row*>(target)->ended = true; };
    const auto feed = [&](std::string_view text) {
        // In parts, since nothing can be thrown from inside the library.
        for (std::string_view part; !text.empty(); text.remove_prefix(part.size())) {
            part = text.substr(0, mostCellsInRow);
            if (csv_parse(&parser, part.data(), part.size(), addCell, endRow, &row) != part.size()) {
                return false;
            }
            limitCells(row.cells.size());
        }
        return true;
    };
    // A cell in quotes may run over several lines.
    std::optional<std::string_view> piece = line;
    while (piece && feed(*piece) && feed("\n") && !row.ended) {
        piece = m_lines.next();
    }
    if (!row.ended) {
        m_source.fail(m_place.line, row.cells.size() + 1, "a quotation mark is misplaced or never closed");
    }

    m_unquoted = std::move(row.cells);
    if (m_separator == ' ') {
        std::erase(m_unquoted, "");
    }
    m_cells.clear();
    std::ranges::transform(m_unquoted, std::back_inserter(m_cells), trimCell);
}

} // namespace lanescope
