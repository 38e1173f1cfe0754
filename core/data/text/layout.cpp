#include "core/data/text/layout.h"

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"
#include "core/data/text/table_sample.h"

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

std::optional<ListLayout> findCodeList(const NumberText& source) {
    LineReader lines(source.text);
    const auto line = lines.nextWithContent();
    if (line && splitNumberedLine(*line)) {
        return ListLayout{
            .start = lines.place(), .end = source.text.size(), .commasSeparate = false, .isNumbered = true};
    }
    const auto bracket = line ? openingBracket(*line) : nowhere;
    if (bracket == nowhere) {
        return std::nullopt;
    }
    const TextPlace start{lines.place().offset + bracket, lines.place().line};
    const char opening = source.text[start.offset];
    const auto closing = source.text.rfind(opening == '[' ? ']' : opening == '{' ? '}' : ')');
    if (closing == nowhere || closing < start.offset) {
        source.fail(start.line, 1, "the bracket is never closed");
    }
    // What follows is passed over only if it holds no numbers, or is NumPy's `, dtype=float32)`.
    const auto rest = trimBlanks(source.text.substr(closing));
    const bool namesType = rest.find("dtype") != nowhere && rest.ends_with(')');
    return ListLayout{start, namesType || std::ranges::none_of(rest, isDigit) ? closing : source.text.size(), true,
                      true};
}

/// The start of a text, split at every separator but the comma.
std::vector<std::vector<std::string_view>> firstWordsByLine(std::string_view text) {
    constexpr std::string_view separators = " \t;|\r\n";
    constexpr std::size_t enough = std::size_t{1} << 14;
    LineReader lines(
        text.substr(0, text.size() > enough ? std::min(text.find_last_of(separators, enough), enough) : nowhere));
    std::vector<std::vector<std::string_view>> words;
    while (const auto line = lines.nextWithContent()) {
        words.emplace_back();
        for (auto first = line->find_first_not_of(separators); first != nowhere;) {
            const auto end = line->find_first_of(separators, first);
            words.back().push_back(line->substr(first, end - first));
            first = line->find_first_not_of(separators, end);
        }
    }
    return words;
}

/// Works out the layout of a text that is not code.
class LayoutFinder {
public:
    LayoutFinder(const NumberText& source, Origin origin, std::string_view column)
        : m_source(source), m_origin(origin), m_column(column), m_sample(sampleTable(source, column)) {}

    TextLayout find() {
        if (!m_sample.hasContent) {
            return {};
        }
        if (m_sample.rows.empty()) {
            m_source.fail(firstLine(), 1, "there are only words here, and no numbers below them");
        }
        if (hasOneNumberPerLine()) {
            m_sample = sampleTable(m_source, m_column, noSeparator);
            return m_sample.rows.empty() ? find()
                                         : column(m_column == wholeLines || m_column.empty() ? 0 : chosenColumn());
        }
        if (m_column == everyColumn && !namedColumn()) {
            return list();
        }
        if (!m_column.empty()) {
            return column(chosenColumn());
        }
        if (isList()) {
            return list();
        }
        if (m_sample.numericColumns.size() == 1) {
            return column(m_sample.numericColumns.front());
        }
        return {.kind = TextLayout::Kind::Undecided, .choice = choice()};
    }

private:
    [[nodiscard]] std::size_t firstLine() const {
        LineReader lines(m_source.text);
        lines.nextWithContent();
        return lines.place().line;
    }

    [[nodiscard]] bool isRagged(std::size_t rowCount) const {
        const auto& rows = m_sample.rows;
        return std::any_of(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(rowCount),
                           [&](const auto& row) { return row.cells.size() != rows.front().cells.size(); });
    }

    /// "1,5" and "1 500" are each two numbers or one.
    [[nodiscard]] bool mayHaveOneNumberPerLine() const {
        const bool typedWithSpaces = m_origin == Origin::Typed && m_sample.separator == ' ';
        return m_sample.linesAreNumbers && m_sample.header.size() <= 1 && m_sample.rows.size() > 1 && !typedWithSpaces;
    }

    [[nodiscard]] bool hasOneNumberPerLine() const {
        if (m_sample.separator == noSeparator || m_column == everyColumn || m_sample.header.size() > 1) {
            return false;
        }
        // A heading of one cell, or whole numbers among the others, settle it.
        const bool isSettled = m_sample.hasHeading || (m_sample.separator == ',' && isRagged(m_sample.rows.size() - 1));
        return m_column == wholeLines || (mayHaveOneNumberPerLine() && isSettled);
    }

    [[nodiscard]] bool isList() const {
        const auto& rows = m_sample.rows;
        if (m_sample.separator == noSeparator || m_sample.header.size() > 1 || mayHaveOneNumberPerLine()) {
            return false;
        }
        if (rows.size() == 1) {
            return true;
        }
        const bool hasWordColumn = m_sample.numericColumns.size() < rows.back().filledCells();
        // Up to three numbers a line may well be x, y and z; more than that is a long list, wrapped.
        const bool isWrapped = isRagged(rows.size()) || (m_sample.separator == ' ' && rows.front().cells.size() > 3);
        return !hasWordColumn && (m_origin == Origin::Typed || isWrapped);
    }

    [[nodiscard]] TextLayout list() const {
        const auto start = m_sample.rows.front().place;
        TextLayout layout{.separator = m_sample.separator, .list = {start, m_source.text.size()}};
        bool hasInnerCommas = false;
        bool allAreNumbers = true;
        bool commasAreSpare = m_sample.separator != ',';
        for (const auto& words : firstWordsByLine(m_source.text.substr(start.offset))) {
            commasAreSpare = commasAreSpare || words.size() > 1;
            for (auto word : words) {
                word.remove_suffix(word.ends_with(',') ? 1 : 0);
                hasInnerCommas = hasInnerCommas || word.find(',') != nowhere;
                allAreNumbers = allAreNumbers && (word.find(',') == nowhere || isNumberCell(word));
                // Nobody lists 1, 000 and 000.
                commasAreSpare = commasAreSpare || (word.find(",00") != nowhere && plainSpelling(word, '.'));
                layout.sampleCells.emplace_back(word);
            }
        }
        const bool commasMakeColumns = m_column == everyColumn && m_sample.separator == ',';
        layout.list.commasSeparate = commasMakeColumns || !(hasInnerCommas && allAreNumbers && commasAreSpare);
        return layout;
    }

    /// Nothing tells the header "Week 3" from the value "about 3", unless other columns have headers too.
    [[nodiscard]] bool mayHaveValueAsHeader(std::size_t index) const {
        if (index >= m_sample.header.size() || m_sample.numericColumns.size() > 1 ||
            m_sample.headingLine + 1 != m_sample.rows.front().place.line || (!m_column.empty() && namedColumn())) {
            return false;
        }
        const auto lines = firstWordsByLine(m_sample.header[index]);
        return !lines.empty() && lines.front().size() > 1 && std::ranges::any_of(lines.front(), isNumberCell);
    }

    [[nodiscard]] TextLayout askAboutHeader(std::size_t index) const {
        const auto& header = m_sample.header[index];
        const auto doubt = quoteText(header) + " could be a header or a value";
        if (m_origin == Origin::Typed) {
            m_source.fail(m_sample.headingLine, index + 1, doubt + ". Remove the line, or leave only the number");
        }
        return {.kind = TextLayout::Kind::Undecided,
                .choice = {{header},
                           fmt::format("{}: {}. If it is a value, leave only the number.",
                                       m_source.placeOf(m_sample.headingLine, index + 1), doubt)}};
    }

    [[nodiscard]] TextLayout column(std::size_t index) const {
        if (mayHaveValueAsHeader(index)) {
            return askAboutHeader(index);
        }
        TextLayout layout{.kind = TextLayout::Kind::Column,
                          .separator = m_sample.separator,
                          .table = {m_sample.rows.front().place, index, width()}};
        if (m_sample.numericColumns.front() > 0 && m_sample.separator != ' ') {
            layout.table.namesFrom = m_sample.headingLine + 1;
        }
        for (const auto& row : m_sample.rows) {
            layout.sampleCells.emplace_back(row.cell(index));
        }
        return layout;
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
        if (const auto index = columnAt(m_column)) {
            return *index;
        }
        if (const auto index = namedColumn()) {
            return *index;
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

    [[nodiscard]] OpenChoice choice() const {
        OpenChoice choice{columnLabels(), "there are several columns of numbers"};
        if (m_sample.header.empty()) {
            choice.columns.emplace_back(everyColumn);
        }
        if (mayHaveOneNumberPerLine()) {
            choice.columns.emplace_back(wholeLines);
            choice.reason = m_sample.separator == ','
                                ? "a comma could be a decimal comma, or could separate two columns"
                                : "a space could set thousands apart, or could separate two columns";
        }
        choice.reason = fmt::format("{}, line {}, column {}: {}.", m_source.name, m_sample.rows.front().place.line,
                                    m_sample.numericColumns[1] + 1, choice.reason);
        return choice;
    }

    NumberText m_source;
    Origin m_origin;
    std::string_view m_column;
    TableSample m_sample;
};

} // namespace

std::optional<std::pair<std::uint64_t, std::string_view>> splitNumberedLine(std::string_view line) {
    line = trimBlanks(line);
    const auto closing = line.starts_with('[') ? line.find_first_not_of("0123456789", 1) : nowhere;
    if (closing == nowhere || !line.substr(closing).starts_with("] ")) {
        return std::nullopt;
    }
    const auto [position, misfit] = parseNumber(ScalarType::ULong, line.substr(1, closing - 1));
    const auto values = trimBlanks(line.substr(closing + 1));
    if (misfit != Misfit::None || values.find_first_of("[],;#/") == 0) {
        return std::nullopt;
    }
    return std::pair(position.bits, values);
}

bool opensCodeList(std::string_view text) {
    return openingBracket(LineReader(text).nextWithContent().value_or("")) != nowhere;
}

TextLayout findLayout(const NumberText& source, Origin origin, std::string_view column) {
    column = trimCell(column);
    if (const auto code = findCodeList(source)) {
        if (!column.empty() && column != everyColumn) {
            throw InputError(fmt::format("{} is a list, so it has no column {}.", source.name, quoteText(column)));
        }
        return {.list = *code};
    }
    return LayoutFinder(source, origin, column).find();
}

} // namespace lanescope
