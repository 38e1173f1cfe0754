#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanescope {

/// Numbers as UTF-8 text, and what to call them in a message.
struct NumberText {
    std::string_view name;
    std::string_view text;

    /// A column is a cell's position in its line, as in a spreadsheet; both count from 1.
    [[nodiscard]] std::string placeOf(std::size_t line, std::size_t column) const;
    /// Throws InputError.
    [[noreturn]] void fail(std::size_t line, std::size_t column, std::string_view problem) const;
};

struct TextPlace {
    std::size_t offset = 0;
    std::size_t line = 1;
};

/// The line is not empty, and has no blanks around it.
bool isCommentLine(std::string_view line);

/// Walks over lines that end in LF, CRLF or CR.
class LineReader {
public:
    explicit LineReader(std::string_view text, TextPlace start = {}) : m_text(text), m_next(start) {}

    std::optional<std::string_view> next();
    /// Passes over blank lines and comments.
    std::optional<std::string_view> nextWithContent();
    /// Where the line last given starts.
    [[nodiscard]] TextPlace place() const { return m_place; }

private:
    std::string_view m_text;
    TextPlace m_place;
    TextPlace m_next;
};

/// As a separator: each line is one cell.
inline constexpr char noSeparator = '\x1F';

/// Walks over the rows of a table, passing over those with nothing in them. The separator ' ' stands for any run
/// of blanks.
class RowReader {
public:
    RowReader(const NumberText& source, char separator, TextPlace start = {});

    bool next();
    /// Without their quotes and the blanks around them. Valid until the next row.
    [[nodiscard]] const std::vector<std::string_view>& cells() const { return m_cells; }
    [[nodiscard]] TextPlace place() const { return m_place; }

private:
    /// Gives up, with false, at a cell in quotes.
    bool splitPlain(std::string_view line);
    void splitQuoted(std::string_view line);
    void limitCells(std::size_t count) const;

    NumberText m_source;
    char m_separator;
    LineReader m_lines;
    TextPlace m_place;
    std::vector<std::string_view> m_cells;
    std::vector<std::string> m_unquoted;
};

} // namespace lanescope
