#include "core/data/text/layout.h"

#include "core/data/data_file.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"
#include "core/data/text/sample.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::string_view everyColumn = "all";
constexpr std::string_view wholeLines = "lines";
constexpr auto nowhere = std::string_view::npos;

/// Where the outermost bracket of `[1, 2]`, `int a[2] = {1, 2};`, `np.array([1, 2])` or `c(1, 2)` opens.
std::size_t openingBracket(std::string_view line) {
    const auto equals = line.substr(0, line.find(',')).find('=');
    const auto value = equals == nowhere ? 0 : equals + 1;
    const auto square = line.find_first_of("[{", value);
    const auto bracket = square == nowhere ? line.find('(', value) : square;
    if (bracket == nowhere) {
        return nowhere;
    }
    const auto before = trimBlanks(line.substr(value, bracket - value));
    const auto after = trimBlanks(line.substr(bracket + 1));
    const auto first = after.substr(0, after.find_first_of(",;]}) \t"));
    const bool opensList = first.empty() || first.find_first_of("[{(\"'/") == 0 || looksLikeValue(first);
    // A number alone in round brackets is an accountant's negative.
    const bool isAccounting =
        square == nowhere && before.empty() && !after.empty() && after.find_first_of(", ") == nowhere;
    return opensList && !isAccounting && (before.empty() || before.ends_with('(') || before == "c") ? bracket : nowhere;
}

TextLayout codeLayout(const NumberText& source) {
    LineReader lines(source.text);
    const auto line = lines.nextWithContent().value_or("");
    if (withoutPosition(line) != line) {
        return {.start = lines.place(), .commasSeparate = false};
    }
    const TextPlace start{lines.place().offset + openingBracket(line), lines.place().line};
    const char opening = source.text[start.offset];
    const auto closing = source.text.rfind(opening == '[' ? ']' : opening == '{' ? '}' : ')');
    if (closing == nowhere || closing < start.offset) {
        source.fail(start.line, 1, "the bracket is never closed");
    }
    // What follows is passed over only if it holds no numbers, or is NumPy's `, dtype=float32)`.
    const auto rest = trimBlanks(source.text.substr(closing));
    const bool namesType = rest.find("dtype") != nowhere && rest.ends_with(')');
    return {
        .start = start, .end = namesType || std::ranges::none_of(rest, isDigit) ? closing : nowhere, .isCode = true};
}

/// Split at every separator but the comma.
std::vector<std::string> wordsOf(std::string_view line) {
    std::vector<std::string> words;
    boost::split(words, line, boost::is_any_of(" \t;|"));
    std::erase(words, "");
    return words;
}

/// Works out the layout of a text that is not code.
class LayoutFinder {
public:
    LayoutFinder(const NumberText& source, TextOrigin origin, std::string_view column)
        : m_source(source), m_origin(origin), m_column(column), m_sample(sampleText(source, column)) {}

    TextLayout find(bool takesMatrix) {
        if (m_sample.rows.empty()) {
            return {.end = 0};
        }
        if (takesMatrix && m_column.empty() && isMatrix()) {
            m_column = everyColumn;
            TextLayout matrix = list();
            matrix.rowLength = m_sample.numericColumns.size();
            return matrix;
        }
        if (m_column == everyColumn && !namedColumn()) {
            return list();
        }
        // A heading of one cell, or whole numbers among the others, show that "1,5" is one number.
        const bool isSettled = m_sample.headingLine != 0 || (m_sample.separator == ',' && isRagged(1));
        if ((m_column == wholeLines && m_sample.header.size() <= 1) || (linesMayBeNumbers() && isSettled)) {
            m_sample = sampleText(m_source, m_column, noSeparator);
            m_column = m_column == wholeLines ? "" : m_column;
        }
        if (!m_column.empty()) {
            return table(chosenColumn());
        }
        if (isList()) {
            return list();
        }
        if (m_sample.numericColumns.size() > 1) {
            askForColumn();
        }
        return table(m_sample.numericColumns.front());
    }

private:
    [[nodiscard]] bool isRagged(std::ptrdiff_t lastRowsLeftOut = 0) const {
        const auto& rows = m_sample.rows;
        return std::any_of(rows.begin(), rows.end() - lastRowsLeftOut,
                           [&](const auto& row) { return row.cells.size() != rows.front().cells.size(); });
    }

    /// The sampled part of each row, as it was written.
    [[nodiscard]] std::vector<std::string_view> sampledLines() const {
        constexpr std::size_t enough = std::size_t{1} << 14;
        std::vector<std::string_view> lines;
        for (const auto& row : m_sample.rows) {
            const auto line = LineReader(m_source.text.substr(row.place.offset, enough)).next().value_or("");
            lines.push_back(trimCell(line.size() < enough ? line : line.substr(0, line.find_last_of(" \t;|"))));
        }
        return lines;
    }

    /// "1,5" and "1 500" are each two numbers or one.
    [[nodiscard]] bool linesMayBeNumbers() const {
        const bool typedWithSpaces = m_origin == TextOrigin::Typed && m_sample.separator == ' ';
        return m_sample.separator != noSeparator && m_sample.header.size() <= 1 && m_sample.rows.size() > 1 &&
               !typedWithSpaces && std::ranges::all_of(sampledLines(), isNumberCell);
    }

    [[nodiscard]] bool isMatrix() const {
        return m_sample.header.size() <= 1 && m_sample.numericColumns.size() >= m_sample.rows.front().filledCells() &&
               m_sample.numericColumns.size() > 1 && !isList() && !linesMayBeNumbers();
    }

    [[nodiscard]] bool isList() const {
        const auto& rows = m_sample.rows;
        if (m_sample.separator == noSeparator || m_sample.header.size() > 1 || linesMayBeNumbers()) {
            return false;
        }
        const bool hasWordColumn = m_sample.numericColumns.size() < rows.back().filledCells();
        // Up to three numbers a line may well be x, y and z; more than that is a long list, wrapped.
        const bool isWrapped = isRagged() || (m_sample.separator == ' ' && rows.front().cells.size() > 3);
        return rows.size() == 1 || (!hasWordColumn && (m_origin == TextOrigin::Typed || isWrapped));
    }

    /// A comma between digits belongs to the number where something else separates, and every word is then a number.
    [[nodiscard]] TextLayout list() const {
        TextLayout layout{.start = m_sample.rows.front().place, .separator = m_sample.separator};
        bool commasAreSpare = m_sample.separator != ',';
        std::vector<std::string> withCommas;
        for (const auto line : sampledLines()) {
            auto words = wordsOf(line);
            for (std::string& word : words) {
                word.resize(word.size() - (word.ends_with(',') ? 1 : 0));
                if (word.find(',') != nowhere) {
                    withCommas.push_back(word);
                }
                // Nobody lists 1, 000 and 000.
                commasAreSpare |= words.size() > 1 || (word.find(",00") != nowhere && plainSpelling(word, '.'));
                layout.sampleCells.push_back(word);
            }
        }
        layout.commasSeparate = (m_column == everyColumn && m_sample.separator == ',') || !commasAreSpare ||
                                withCommas.empty() || !std::ranges::all_of(withCommas, isNumberCell);
        return layout;
    }

    [[nodiscard]] TextLayout table(std::size_t column) const {
        requireClearHeader(column);
        TextLayout layout{
            .start = m_sample.rows.front().place, .column = column, .separator = m_sample.separator, .width = width()};
        if (m_sample.numericColumns.front() > 0 && m_sample.separator != ' ') {
            layout.namesFrom = m_sample.headingLine + 1;
        }
        for (const auto& row : m_sample.rows) {
            layout.sampleCells.emplace_back(row.cell(column));
        }
        return layout;
    }

    /// Nothing tells the header "2023" or "Week 3" from the value "2023" or "about 3", unless other columns have one.
    void requireClearHeader(std::size_t column) const {
        if (column >= m_sample.header.size() || m_sample.numericColumns.size() > 1 ||
            m_sample.headingLine + 1 != m_sample.rows.front().place.line || (!m_column.empty() && namedColumn())) {
            return;
        }
        const std::string& name = m_sample.header[column];
        const auto words = wordsOf(name);
        if (isYear(name) || (words.size() > 1 && std::ranges::any_of(words, isNumberCell))) {
            ask({name}, fmt::format("{}: {} could be a header or a value. If it is a value, leave only the number, "
                                    "under a header.",
                                    m_source.placeOf(m_sample.headingLine, column + 1), quoteText(name)));
        }
    }

    [[nodiscard]] std::size_t width() const {
        return m_sample.header.empty() ? m_sample.rows.front().cells.size() : m_sample.header.size();
    }

    [[nodiscard]] std::size_t columnsNamed(std::string_view name) const {
        return std::ranges::count_if(m_sample.header, [&](const auto& cell) { return equalIgnoringCase(cell, name); });
    }

    [[nodiscard]] std::optional<std::size_t> namedColumn() const {
        const auto& header = m_sample.header;
        const auto exact = std::ranges::count(header, m_column);
        if (exact > 1 || (exact == 0 && columnsNamed(m_column) > 1)) {
            throw InputError(fmt::format("{} has several columns called {}. Choose one by its position.", m_source.name,
                                         quoteText(m_column)));
        }
        const auto found = std::ranges::find_if(header, [&](const auto& cell) {
            return exact == 1 ? cell == m_column : equalIgnoringCase(cell, m_column);
        });
        return found == header.end() ? std::nullopt : std::optional<std::size_t>(found - header.begin());
    }

    [[nodiscard]] std::optional<std::size_t> columnAt(std::string_view position) const {
        const auto [number, misfit] = parseNumber(ScalarType::UInt, position);
        const bool exists = misfit == Misfit::None && number.bits >= 1 && number.bits <= width();
        return exists ? std::optional<std::size_t>(number.bits - 1) : std::nullopt;
    }

    [[nodiscard]] std::size_t chosenColumn() const {
        if (const auto column = columnAt(m_column) ? columnAt(m_column) : namedColumn()) {
            return *column;
        }
        throw InputError(fmt::format("{} has no column {}. Its columns of numbers are: {}.", m_source.name,
                                     quoteText(m_column), fmt::join(columnLabels(), ", ")));
    }

    [[nodiscard]] std::vector<std::string> columnLabels() const {
        std::vector<std::string> labels;
        for (const auto index : m_sample.numericColumns) {
            const auto name = index < m_sample.header.size() ? m_sample.header[index] : "";
            const bool identifies = !name.empty() && columnsNamed(name) == 1 && !columnAt(name);
            labels.push_back(identifies ? name : std::to_string(index + 1));
        }
        return labels;
    }

    [[noreturn]] void askForColumn() const {
        auto choices = columnLabels();
        std::string_view reason = "there are several columns of numbers";
        if (m_sample.header.empty()) {
            choices.emplace_back(everyColumn);
        }
        if (linesMayBeNumbers()) {
            choices.emplace_back(wholeLines);
            reason = m_sample.separator == ',' ? "a comma could be a decimal comma, or could separate two columns"
                                               : "a space could set thousands apart, or could separate two columns";
        }
        const auto place = m_source.placeOf(m_sample.rows.front().place.line, m_sample.numericColumns[1] + 1);
        ask(choices, fmt::format("{}: {}.", place, reason));
    }

    [[noreturn]] void ask(const std::vector<std::string>& choices, const std::string& doubt) const {
        if (m_origin == TextOrigin::Typed) {
            throw InputError(doubt + " Give the numbers of one column alone, with decimal points, or all on one line.");
        }
        throw ColumnChoiceError(fmt::format("{} Choose a column: {}.", doubt, fmt::join(choices, ", ")), choices);
    }

    NumberText m_source;
    TextOrigin m_origin;
    std::string_view m_column;
    TextSample m_sample;
};

} // namespace

std::string_view withoutPosition(std::string_view line) {
    const auto text = trimBlanks(line);
    const auto closing = text.starts_with('[') ? text.find_first_not_of("0123456789", 1) : nowhere;
    if (closing == nowhere || !text.substr(closing).starts_with("] ")) {
        return line;
    }
    const auto values = trimBlanks(text.substr(closing + 1));
    return values.find_first_of("[],;#/") == 0 ? line : values;
}

bool opensCodeList(std::string_view text) {
    return openingBracket(LineReader(text).nextWithContent().value_or("")) != nowhere;
}

TextLayout findLayout(const NumberText& source, TextOrigin origin, std::string_view column, bool takesMatrix) {
    column = trimCell(column);
    const bool isCode = opensCodeList(source.text);
    if (isCode && !column.empty() && column != everyColumn) {
        throw InputError(fmt::format("{} is a list, so it has no column {}.", source.name, quoteText(column)));
    }
    TextLayout layout = isCode ? codeLayout(source) : LayoutFinder(source, origin, column).find(takesMatrix);
    layout.hasRows = takesMatrix || column == everyColumn;
    return layout;
}

} // namespace lanescope
