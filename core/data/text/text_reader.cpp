#include "core/data/text/text_reader.h"

#include "core/base/ascii.h"
#include "core/data/data_file.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"
#include "core/data/text/collector.h"
#include "core/data/text/column_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

enum class ListMark : std::uint8_t { None, Blank, Separator };

ListMark markAt(std::string_view line, std::size_t index, const ListLayout& layout) {
    switch (line[index]) {
    case ' ':
    case '\t':
    case '"':
        return ListMark::Blank;
    case '[':
    case ']':
    case '{':
    case '}':
    case '(':
    case ')':
    case '\'':
        return layout.isCode ? ListMark::Blank : ListMark::None;
    case ',': {
        const bool isInner =
            index > 0 && index + 1 < line.size() && isDigit(line[index - 1]) && isDigit(line[index + 1]);
        return isInner && !layout.commasSeparate ? ListMark::None : ListMark::Separator;
    }
    case ';':
    case '|':
        return ListMark::Separator;
    default:
        return ListMark::None;
    }
}

class ListReader {
public:
    ListReader(const NumberText& source, const ListLayout& layout, NumberCollector& numbers)
        : m_source(source), m_layout(layout), m_numbers(numbers) {}

    void read() {
        LineReader lines(m_source.text.substr(0, m_layout.end), m_layout.start);
        while (const auto line = lines.nextWithContent()) {
            m_line = lines.place().line;
            readLine(m_layout.isNumbered ? withoutPosition(*line) : *line);
        }
    }

private:
    std::string_view withoutPosition(std::string_view line) {
        const auto numbered = splitNumberedLine(line);
        if (!numbered) {
            return line;
        }
        const auto [position, values] = *numbered;
        if (m_line != m_layout.start.line && position != m_position) {
            m_source.fail(
                m_line, 1,
                fmt::format("the line starts at [{}], but the lines above lead to [{}]", position, m_position));
        }
        m_position = position;
        return values;
    }

    void followBrackets(char mark) {
        m_depth += mark == '[' || mark == '{' || mark == '(' ? 1 : mark == ']' || mark == '}' || mark == ')' ? -1 : 0;
    }

    void add(std::string_view word, std::size_t column) {
        // What stands in the brackets is then a label, as in R's matrices.
        if (m_layout.isCode && m_depth <= 0) {
            m_source.fail(m_line, column, quoteText(word) + " stands outside the brackets. Give the numbers alone");
        }
        m_numbers.add(word, m_line, column);
        ++m_position;
    }

    void readLine(std::string_view line) {
        std::size_t column = 0;
        std::size_t separators = 0;
        bool quoted = false;
        for (std::size_t index = 0; index < line.size();) {
            if (const auto mark = markAt(line, index, m_layout); mark != ListMark::None) {
                separators += mark == ListMark::Separator ? 1 : 0;
                followBrackets(line[index]);
                quoted = quoted != (line[index++] == '"');
                continue;
            }
            const auto start = index;
            while (index < line.size() &&
                   (quoted ? line[index] != '"' : markAt(line, index, m_layout) == ListMark::None)) {
                ++index;
            }
            const auto word = trimCell(line.substr(start, index - start));
            if (word.starts_with("//") || (word == "#" && column > 0)) {
                return;
            }
            if (separators > 1 && column > 0) {
                m_numbers.add("", m_line, column + 1);
            }
            if (!word.empty()) {
                add(word, ++column);
                separators = 0;
            }
        }
    }

    const NumberText& m_source;
    const ListLayout& m_layout;
    NumberCollector& m_numbers;
    std::size_t m_line = 0;
    std::ptrdiff_t m_depth = 0;
    /// Of the next value, as the lines number them.
    std::uint64_t m_position = 0;
};

[[noreturn]] void askForColumn(const OpenChoice& choice, Origin origin) {
    if (origin == Origin::Typed) {
        throw InputError(choice.reason + " Give one column alone, with decimal points, or put all on one line.");
    }
    throw ColumnChoiceError(fmt::format("{} Choose a column: {}.", choice.reason, fmt::join(choice.columns, ", ")),
                            choice.columns);
}

} // namespace

TextLayout decidedLayout(const NumberText& source, Origin origin, std::string_view column) {
    auto layout = findLayout(source, origin, column);
    if (layout.kind == TextLayout::Kind::Undecided) {
        askForColumn(layout.choice, origin);
    }
    return layout;
}

Array readNumbers(const NumberText& source, Origin origin, std::string_view column, const InputRules& rules) {
    const auto layout = decidedLayout(source, origin, column);
    if (layout.kind == TextLayout::Kind::Column) {
        return readColumn(source, layout, rules);
    }
    NumberCollector numbers(source, layout, rules);
    ListReader(source, layout.list, numbers).read();
    return numbers.finish();
}

} // namespace lanescope
