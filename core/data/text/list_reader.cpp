#include "core/data/number_text.h"
#include "core/data/text/cells.h"
#include "core/data/text/collector.h"
#include "core/data/text/readers.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

/// Works out a shape from where rows, and groups of rows, end.
class RowEnds {
public:
    /// Something that is nested `level` deep in the list, counted from 0, ends after `count` numbers in all.
    void add(std::ptrdiff_t level, std::size_t count) {
        if (level < 0 || level >= std::ssize(m_levels) || count == m_levels[level].end) {
            return;
        }
        auto& [length, end] = m_levels[level];
        length = length == 0 ? count : length;
        m_isRegular = m_isRegular && count == end + length;
        end = count;
    }

    [[nodiscard]] ArrayShape shapeOf(std::size_t count) const {
        std::vector<std::size_t> axes;
        std::size_t outer = count;
        for (const auto& [length, end] : m_levels) {
            if (length == 0) {
                break;
            }
            if (!m_isRegular || end != count || outer % length != 0) {
                return {};
            }
            axes.push_back(outer / length);
            outer = length;
        }
        axes.push_back(outer);
        return outer == count || axes == std::vector<std::size_t>{count, 1} ? ArrayShape() : shapeOfAxes(axes);
    }

private:
    struct Level {
        std::size_t length = 0;
        std::size_t end = 0;
    };

    std::array<Level, ArrayShape::mostExtents> m_levels{};
    bool m_isRegular = true;
};

class ListReader {
public:
    ListReader(const NumberText& source, const TextLayout& layout, const InputRules& rules)
        : m_source(source), m_layout(layout), m_numbers(source, layout, rules) {
        mark(" \t\"", Mark::Blank);
        mark(",;|", Mark::Separator);
        if (layout.isCode) {
            mark("'", Mark::Blank);
            mark("[{(", Mark::Opening);
            mark("]})", Mark::Closing);
        }
    }

    ShapedArray read() {
        LineReader lines(m_source.text.substr(0, m_layout.end), m_layout.start);
        while (const auto line = lines.nextWithContent()) {
            const std::size_t before = m_numbers.count();
            readLine(m_layout.isCode ? *line : withoutPosition(*line), lines.place().line);
            if (const std::size_t found = m_numbers.count() - before;
                found > 0 && found != m_layout.rowLength.value_or(found)) {
                m_source.fail(
                    lines.place().line, std::min(found, *m_layout.rowLength) + 1,
                    fmt::format("the row has {} numbers, and the matrix has {} columns", found, *m_layout.rowLength));
            }
            if (!m_layout.isCode) {
                m_rows.add(0, m_numbers.count());
            }
        }
        return {m_numbers.finish(), m_layout.hasRows ? m_rows.shapeOf(m_numbers.count()) : ArrayShape()};
    }

private:
    enum class Mark : std::uint8_t { None, Blank, Separator, Opening, Closing };

    void mark(std::string_view characters, Mark meaning) {
        for (const unsigned char character : characters) {
            m_marks[character] = meaning;
        }
    }

    [[nodiscard]] Mark markAt(std::string_view line, std::size_t index) const {
        const bool isInNumber = !m_layout.commasSeparate && line[index] == ',' && index > 0 &&
                                index + 1 < line.size() && isDigit(line[index - 1]) && isDigit(line[index + 1]);
        return isInNumber ? Mark::None : m_marks[static_cast<unsigned char>(line[index])];
    }

    void readLine(std::string_view line, std::size_t lineNumber) {
        std::size_t column = 0;
        std::size_t separators = 0;
        bool quoted = false;
        for (std::size_t index = 0; index < line.size();) {
            if (const Mark found = markAt(line, index); found != Mark::None) {
                separators += found == Mark::Separator ? 1 : 0;
                m_depth += found == Mark::Opening ? 1 : found == Mark::Closing ? -1 : 0;
                if (found == Mark::Closing) {
                    m_rows.add(m_depth - 1, m_numbers.count());
                }
                quoted = quoted != (line[index++] == '"');
                continue;
            }
            const auto start = index;
            while (index < line.size() && (quoted ? line[index] != '"' : markAt(line, index) == Mark::None)) {
                ++index;
            }
            const auto word = trimCell(line.substr(start, index - start));
            if (word.starts_with("//") || (word == "#" && column > 0)) {
                return;
            }
            if (separators > 1 && column > 0) {
                m_numbers.add("", lineNumber, column + 1);
            }
            if (word.empty()) {
                continue;
            }
            ++column;
            if (m_layout.isCode && m_depth <= 0) {
                m_source.fail(lineNumber, column,
                              quoteText(word) + " stands outside the brackets. Give the numbers alone");
            }
            m_numbers.add(word, lineNumber, column);
            separators = 0;
        }
    }

    const NumberText& m_source;
    const TextLayout& m_layout;
    NumberCollector m_numbers;
    RowEnds m_rows;
    std::array<Mark, 256> m_marks{};
    std::ptrdiff_t m_depth = 0;
};

} // namespace

ShapedArray readList(const NumberText& source, const TextLayout& layout, const InputRules& rules) {
    return ListReader(source, layout, rules).read();
}

} // namespace lanescope
